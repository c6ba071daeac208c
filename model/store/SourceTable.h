#pragma once

#include "model/results/ResultSource.h"
#include "model/store/Database.h"

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace benchtrail {

// The functions that write expect the caller's transaction.

using FileStamps = std::map<std::string, std::string>;

/// Finds or adds it. The same place under another mapping is another source, and is read anew.
SourceId storeSource(Database &database, const ResultSource &source);
void setFollowed(Database &database, SourceId source, bool isFollowed);
/// Adds the warnings to those that it has.
void storeSyncOutcome(Database &database, SourceId source, const std::string &error,
                      const std::vector<std::string> &warnings);
/// Drops the warnings that begin with the text, for a file that is being read again.
void dropWarnings(Database &database, SourceId source, const std::string &start);

/// A results commit that is stored with all its ancestors, or empty.
std::string loadCursor(Database &database, SourceId source);
void storeCursor(Database &database, SourceId source, std::string_view cursor);
FileStamps loadFileStamps(Database &database, SourceId source);
void storeFileStamp(Database &database, SourceId source, const std::string &path,
                    const std::string &stamp);
std::size_t countRunsOf(Database &database, SourceId source);

std::vector<SourceState> loadSources(Database &database);

} // namespace benchtrail
