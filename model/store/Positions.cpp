#include "model/store/Positions.h"

#include "model/results/Timeline.h"
#include "model/store/FindingCache.h"
#include "model/store/Schema.h"

#include <algorithm>
#include <tuple>

namespace benchtrail {
namespace {

struct Placement
{
    CommitId id{};
    std::optional<std::int64_t> sourceIndex;
    std::optional<std::int64_t> oldPosition;
    std::optional<Time> commitTime;
    std::optional<Time> runTime;
    std::int64_t firstRun = 0;
    bool hasMainRun = false;
    std::optional<std::int64_t> position;
};

std::vector<Placement> loadPlacements(Database &database)
{
    std::vector<Placement> placements;
    Query query = database.query(R"sql(
        SELECT c.id, c.source_index, c.position, c.time, min(r.time),
               min(r.id), r.branch, r.pull_request IS NULL
        FROM runs r JOIN commits c ON c.id = r.commit_id
        GROUP BY r.commit_id, r.branch, r.pull_request IS NULL ORDER BY r.commit_id)sql");
    while (query.next()) {
        Placement row;
        query.into(row.id, row.sourceIndex, row.oldPosition, row.commitTime, row.runTime,
                   row.firstRun);
        row.hasMainRun = isMainBranch(query.get<std::string>(6)) && query.get<bool>(7);
        if (placements.empty() || placements.back().id != row.id)
            placements.push_back(row);
        Placement &commit = placements.back();
        commit.hasMainRun = commit.hasMainRun || row.hasMainRun;
        commit.firstRun = std::min(commit.firstRun, row.firstRun);
        if (row.runTime && (!commit.runTime || row.runTime < commit.runTime))
            commit.runTime = row.runTime;
    }
    return placements;
}

/// Sorts the commits into the order of history, and gives those of the main line their positions.
Order place(std::vector<Placement> &commits)
{
    if (std::ranges::any_of(
            commits, [](const Placement &commit) { return commit.sourceIndex.has_value(); })) {
        for (Placement &commit : commits)
            commit.position = commit.sourceIndex;
        std::ranges::sort(commits, {}, &Placement::position);
        return Order::Source;
    }
    std::ranges::sort(commits, {}, [](const Placement &commit) {
        const std::optional<Time> time = commit.commitTime ? commit.commitTime : commit.runTime;
        return std::tuple(!time, time, commit.runTime, commit.firstRun);
    });
    Order order = Order::CommitTime;
    std::int64_t next = 0;
    for (Placement &commit : commits) {
        if (!commit.hasMainRun)
            continue;
        commit.position = next++;
        if (!commit.commitTime)
            order = std::max(order, commit.runTime ? Order::RunTime : Order::File);
    }
    return order;
}

} // namespace

void updatePositions(Database &database)
{
    std::vector<Placement> commits = loadPlacements(database);
    writeSetting(database, settings::order, place(commits));

    const auto lastPlacedRun =
        readSetting<std::int64_t>(database, settings::lastPlacedRun).value_or(0);
    writeSetting(database, settings::lastPlacedRun,
                 database.value<std::int64_t>("SELECT max(id) FROM runs"));

    bool isReordered = false;
    std::optional<std::int64_t> previous;
    for (const Placement &commit : commits) {
        if (commit.position != commit.oldPosition)
            database.execute("UPDATE commits SET position = ? WHERE id = ?", commit.position,
                             commit.id);
        if (commit.oldPosition) {
            isReordered = isReordered || !commit.position || commit.oldPosition < previous;
            previous = commit.oldPosition;
        } else if (commit.position && commit.firstRun <= lastPlacedRun) {
            isReordered = true; // it joined the main line with results that no series has read
        }
    }
    if (isReordered)
        discardFindings(database);
}

} // namespace benchtrail
