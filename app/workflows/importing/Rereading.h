#pragma once

#include "model/config/Config.h"
#include "model/results/ResultSource.h"
#include "model/store/Store.h"

namespace benchtrail {

// A file that is read again in a corrected way replaces what it gave before.

/// The source as the database names it, whatever the current folder.
ResultSource withFullLocation(ResultSource source);
bool isSameSource(const ResultSource &one, const ResultSource &other);

/// Empty if the config has no custom format.
std::string digestOfFormats(const Config &config);
std::map<std::string, std::int64_t> digestOfEachFormat(const Config &config);

/// The stored sources that name the same place, and of which this one is a correction.
std::set<SourceId> sourcesReplacedBy(const ResultSource &source, const Config &config, bool isSync,
                                     Store &store);
/// Once their successor has been read, stops following those that have no files of their own.
/// Returns them.
std::set<SourceId> retireSources(const std::set<SourceId> &replaced, Store &store);

} // namespace benchtrail
