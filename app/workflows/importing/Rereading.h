#pragma once

#include "model/config/Config.h"
#include "model/results/ResultSource.h"
#include "model/store/Store.h"

namespace benchtrail {

// When a source is read again with corrected flags or formats, its new runs replace the old ones.
// These functions work out which stored sources are affected.

/// Returns the source with its location as the database stores it: an absolute path, or a URL
/// without credentials.
ResultSource withFullLocation(ResultSource source);
bool isSameSource(const ResultSource &one, const ResultSource &other);

/// A digest of the config's custom formats and table settings. Empty if it has neither.
std::string digestOfFormats(const Config &config);
std::map<std::string, std::int64_t> digestOfEachFormat(const Config &config);

/// Returns the stored sources that have the same location and ref as `source`, and whose flags it
/// corrects.
std::set<SourceId> sourcesReplacedBy(const ResultSource &source, const Config &config, bool isSync,
                                     Store &store);
/// Stops following the replaced sources, and returns those that it retired. Call it after their
/// successor has been read. A followed source that still has runs from its own path pattern is
/// kept.
std::set<SourceId> retireSources(const std::set<SourceId> &replaced, Store &store);

} // namespace benchtrail
