#pragma once

#include "model/store/Catalog.h"
#include "model/store/SourceHistory.h"

namespace benchtrail {

/// The side of a comparison that is being judged.
struct Head
{
    /// With an id of 0 if the database does not have it, and no name if nothing names it.
    Commit commit;
    std::optional<Fork> fork;
    Snapshot snapshot;
    /// A file speaks for its own machines only, so that other machines are not missing from it.
    bool isFile = false;
};

/// A baseline and its values, which are empty when there is none.
struct Base
{
    Baseline baseline;
    Snapshot snapshot;
};

/// The index of the timeline before which lies the main line that the commit was built on.
/// Nothing if that is unknown.
std::optional<std::size_t> ancestryEnd(const Timeline &timeline, const Commit &commit,
                                       std::optional<Fork> fork);

/// For a head on the main line, the previous measured commit; for one off it, the merge base or
/// its nearest measured ancestor. Each machine gets the nearest commit that it measured.
Base chooseMainBase(Database &database, const Catalog &catalog, const Head &head);

/// The commit itself, with the noise of the main line up to it.
Base baseAtCommit(Database &database, const Catalog &catalog, const Commit &commit,
                  const Head &head);

} // namespace benchtrail
