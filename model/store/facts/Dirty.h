#pragma once

#include "model/results/Commit.h"
#include "model/store/facts/Ids.h"
#include "model/store/sql/Database.h"

namespace benchtrail {

// A write of facts calls one of these in its own transaction, and leaves the rest to refresh().

inline void markDirty(Database &database, CommitId commit, SeriesListId list)
{
    database.execute("INSERT OR IGNORE INTO dirty VALUES (?, ?)", commit, list);
}

/// For a change of what the source says of commits. The refresh finds out which of them moved.
inline void markPlacesDirty(Database &database)
{
    markDirty(database, CommitId{}, SeriesListId{});
}

/// For a change of the commit itself, which concerns every run that it has.
inline void markDirty(Database &database, CommitId commit)
{
    database.execute("INSERT OR IGNORE INTO dirty SELECT commit_id, series_list_id FROM runs WHERE "
                     "commit_id = ?",
                     commit);
}

} // namespace benchtrail
