#pragma once

#include "model/results/Commit.h"
#include "model/store/facts/Ids.h"
#include "model/store/sql/Database.h"

namespace benchtrail {

// Code that changes facts calls one of these functions in the same transaction, to record what has
// changed. refresh() later updates the derived tables from that record.

inline void markDirty(Database &database, CommitId commit, SeriesListId list)
{
    database.execute("INSERT OR IGNORE INTO dirty VALUES (?, ?)", commit, list);
}

/// Call it when the order or details of commits have changed in the source repository. refresh()
/// works out which commits moved.
inline void markPlacesDirty(Database &database)
{
    markDirty(database, CommitId{}, SeriesListId{});
}

/// Marks every run of the commit, for a change to the commit itself.
inline void markDirty(Database &database, CommitId commit)
{
    database.execute("INSERT OR IGNORE INTO dirty SELECT commit_id, series_list_id FROM runs WHERE "
                     "commit_id = ?",
                     commit);
}

} // namespace benchtrail
