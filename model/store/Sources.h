#pragma once

#include "model/results/ResultSource.h"
#include "model/store/Store.h"

#include <map>

namespace benchtrail {

// Where results come from, and how far each place has been read. Whatever writes here needs a
// Store::Writing or the batch of a RunWriter.

using FileStamps = std::map<std::string, std::string>;

std::vector<SourceState> loadSources(Store &store);
/// Finds or adds it. The same place under another mapping is another source, and is read anew.
SourceId storeSource(Store &store, const ResultSource &source);
void setFollowed(Store &store, SourceId source, bool isFollowed);
void stopFollowingLocation(Store &store, const std::string &location);
std::size_t countRunsOf(Store &store, SourceId source);
bool hasForgottenRuns(Store &store, SourceId source);

/// Adds the warnings to those that it has.
void storeSyncOutcome(Store &store, SourceId source, const std::string &error,
                      const std::vector<std::string> &warnings);
/// Drops the warnings that begin with the text, for a file that is being read again.
void dropWarnings(Store &store, SourceId source, const std::string &start);

/// A results commit that is stored with all its ancestors, or empty.
std::string loadCursor(Store &store, SourceId source);
void storeCursor(Store &store, SourceId source, std::string_view cursor);
FileStamps loadFileStamps(Store &store, SourceId source);
void storeFileStamp(Store &store, SourceId source, const std::string &path,
                    const std::string &stamp);
void markUnread(Store &store, SourceId source);
/// Takes a digest of the custom formats. If they are not those that the source was last read with,
/// all its files count as unread.
void storeFormatsOf(Store &store, SourceId source, const std::string &digest);

/// The branch that was last published to, unless the config named it.
std::optional<ResultSource> loadTeamBranch(Store &store);
void storeTeamBranch(Store &store, const ResultSource &branch);

} // namespace benchtrail
