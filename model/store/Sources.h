#pragma once

#include "model/results/ResultSource.h"
#include "model/store/Store.h"

#include <map>

namespace benchtrail {

// The sources that results are imported from, and how far each has been read. Functions here that
// write need a Store::Writing or the batch of a RunWriter.

using FileStamps = std::map<std::string, std::string>;

std::vector<SourceState> loadSources(Store &store);
/// Finds or adds the source. The same location with a different mapping is a different source, and
/// is read from the start.
SourceId storeSource(Store &store, const ResultSource &source);
void setFollowed(Store &store, SourceId source, bool isFollowed);
void stopFollowingLocation(Store &store, const std::string &location);
std::size_t countRunsOf(Store &store, SourceId source);
bool hasForgottenRuns(Store &store, SourceId source);

/// Records the outcome of a sync, where an empty `error` means success. The warnings are added to
/// the source's earlier ones.
void storeSyncOutcome(Store &store, SourceId source, const std::string &error,
                      const std::vector<std::string> &warnings);
/// Deletes the source's warnings that begin with `start`. Call it for a file that is being read
/// again.
void dropWarnings(Store &store, SourceId source, const std::string &start);

/// Returns the source's cursor: a commit of the results branch that has been imported with all its
/// ancestors. Empty if there is none.
std::string loadCursor(Store &store, SourceId source);
void storeCursor(Store &store, SourceId source, std::string_view cursor);
FileStamps loadFileStamps(Store &store, SourceId source);
void storeFileStamp(Store &store, SourceId source, const std::string &path,
                    const std::string &stamp);
void markUnread(Store &store, SourceId source);
/// Stores the digest of the custom formats. If it differs from the one that the source was last
/// read with, all the source's files are marked unread.
void storeFormatsOf(Store &store, SourceId source, const std::string &digest);

/// The branch that was last published to, unless the config named it.
std::optional<ResultSource> loadTeamBranch(Store &store);
void storeTeamBranch(Store &store, const ResultSource &branch);

} // namespace benchtrail
