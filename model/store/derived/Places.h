#pragma once

#include "model/results/Timeline.h"
#include "model/store/sql/Database.h"

namespace benchtrail {

/// How the main line has changed since the last refresh.
enum class MainLineChange {
    /// It has the same commits, and perhaps new ones at its end.
    Appended,
    /// It gained a commit before its end.
    Inserted,
    /// It lost a commit, or its commits changed their order.
    Reordered
};

/// Derives the `places` table: each measured commit's position, slot (see PointBlocks.h) and
/// details. A commit that joins or leaves the main line gets a new slot and is marked dirty, and
/// its old slot is marked stale.
MainLineChange derivePlaces(Database &database);

/// The start of a query for readCommit(), over `commits` joined to `places`.
inline const std::string selectCommits = R"sql(
    SELECT commits.id, name, coalesce(nullif(commits.subject, ''), places.subject, ''),
           coalesce(nullif(commits.author, ''), places.author, ''),
           coalesce(commits.time, places.time), position, first_run_time, branch, pull_request,
           fork_index )sql";
Commit readCommit(const Query &query);

Timeline loadTimeline(Database &database);

} // namespace benchtrail
