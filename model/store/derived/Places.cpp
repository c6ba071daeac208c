#include "model/store/derived/Places.h"

#include "model/store/facts/Dirty.h"
#include "model/store/sql/Schema.h"
#include "model/store/sql/Settings.h"

#include <algorithm>
#include <tuple>

namespace benchtrail {
namespace {

/// The first slot for commits off the main line. It is far from the main line's slots, so that
/// reading a trend never reads their points.
constexpr std::int64_t firstOtherSlot = slotsInBlock * 10'000'000;

struct Place
{
    std::int64_t slot = 0;
    std::optional<std::int64_t> position;
    std::string subject;
    std::string author;
    std::optional<Time> time;
    std::optional<Time> firstRunTime;
    std::int64_t firstRun = 0;
    std::string branch;
    std::optional<int> pullRequest;

    bool operator==(const Place &) const = default;
};

struct MeasuredCommit
{
    CommitId id{};
    std::optional<std::int64_t> sourceIndex;
    bool hasMainRun = false;
    Place place;
};

/// The sort key of a commit when there is no source repository to give the order.
auto rankOf(std::optional<Time> commitTime, std::optional<Time> runTime, std::int64_t firstRun)
{
    const std::optional<Time> time = commitTime ? commitTime : runTime;
    return std::tuple(!time, time, runTime, firstRun);
}

/// A commit's subject, author and time come from the source repository if it has them, and
/// otherwise from the earliest run that does.
std::vector<MeasuredCommit> loadMeasuredCommits(Database &database)
{
    std::unordered_map<CommitId, MeasuredCommit> commits;
    Query query = database.query(R"sql(
        SELECT commit_id, source_index, runs.id, runs.time, branch, pull_request,
               iif(subject = '', commit_subject, subject), iif(author = '', commit_author, author),
               coalesce(commits.time, commit_time)
        FROM runs CROSS JOIN commits ON commits.id = commit_id ORDER BY runs.id)sql");
    while (query.next()) {
        MeasuredCommit row;
        Place &run = row.place;
        query.into(row.id, row.sourceIndex, run.firstRun, run.firstRunTime, run.branch,
                   run.pullRequest, run.subject, run.author, run.time);
        MeasuredCommit &commit = commits.try_emplace(row.id, row).first->second;
        commit.hasMainRun = commit.hasMainRun || (isMainBranch(run.branch) && !run.pullRequest);
        Place &place = commit.place;
        if (place.subject.empty())
            place.subject = run.subject;
        if (place.author.empty())
            place.author = run.author;
        if (!place.time)
            place.time = run.time;
        if (run.firstRunTime && (!place.firstRunTime || run.firstRunTime < place.firstRunTime))
            place.firstRunTime = run.firstRunTime;
        place.branch = std::max(place.branch, run.branch);
        place.pullRequest = std::max(place.pullRequest, run.pullRequest);
    }
    std::vector<MeasuredCommit> all;
    all.reserve(commits.size());
    for (auto &[id, commit] : commits)
        all.push_back(std::move(commit));
    return all;
}

/// Sorts the commits into the order of history, and gives those of the main line their positions.
Order arrange(std::vector<MeasuredCommit> &commits)
{
    std::ranges::sort(commits, {}, [](const MeasuredCommit &commit) {
        const Place &place = commit.place;
        return std::pair(commit.sourceIndex,
                         rankOf(place.time, place.firstRunTime, place.firstRun));
    });
    if (!commits.empty() && commits.back().sourceIndex) {
        for (MeasuredCommit &commit : commits)
            commit.place.position = commit.sourceIndex;
        return Order::Source;
    }
    Order order = Order::CommitTime;
    std::int64_t next = 0;
    for (MeasuredCommit &commit : commits) {
        if (!commit.hasMainRun)
            continue;
        commit.place.position = next++;
        if (!commit.place.time)
            order = std::max(order, commit.place.firstRunTime ? Order::RunTime : Order::File);
    }
    return order;
}

std::unordered_map<CommitId, Place> loadPlaces(Database &database)
{
    std::unordered_map<CommitId, Place> places;
    for (Query query = database.query("SELECT * FROM places"); query.next();) {
        CommitId id{};
        Place place;
        query.into(id, place.slot, place.position, place.subject, place.author, place.time,
                   place.firstRunTime, place.firstRun, place.branch, place.pullRequest);
        places.emplace(id, std::move(place));
    }
    return places;
}

/// For a commit with no results, returns how many measured commits of the main line precede it, if
/// that is known.
std::optional<std::size_t> gapOf(Database &database, CommitId id, Order order)
{
    if (order == Order::Source) {
        return database.value<std::size_t>(R"sql(
            SELECT (SELECT count(*) FROM places WHERE position < source_index) FROM commits
            WHERE id = ? AND source_index IS NOT NULL)sql",
                                           id);
    }
    return database.value<std::size_t>(R"sql(
        SELECT (SELECT count(*) FROM places WHERE position IS NOT NULL AND iif(
                    commit_time IS NULL, coalesce(places.time, first_run_time) IS NOT NULL
                                             OR first_run_id < run_id,
                    (coalesce(places.time, first_run_time), first_run_id) < (commit_time, run_id)))
        FROM forgotten_runs JOIN commits ON name = commit_name
        WHERE commits.id = ? AND run_id IS NOT NULL ORDER BY forgotten_runs.id DESC)sql",
                                       id);
}

Timeline::Gaps loadDecidedGaps(Database &database, Order order)
{
    Timeline::Gaps gaps;
    for (const std::string &name : database.column<std::string>(R"sql(
        SELECT commit_name FROM (SELECT commit_name FROM decision_subjects
                                 UNION SELECT commit_name FROM decisions WHERE commit_name != '')
        WHERE NOT EXISTS (SELECT 1 FROM commits JOIN places ON commit_id = id
                          WHERE name = commit_name))sql")) {
        const auto id = database.value<CommitId>(
            "SELECT id FROM commits WHERE name >= ?1 AND name < ?1 || iif(?2, 'g', char(1))", name,
            looksLikeHash(name));
        if (const std::optional<std::size_t> gap = id ? gapOf(database, *id, order) : std::nullopt)
            gaps.emplace(name, *gap);
    }
    return gaps;
}

} // namespace

MainLineChange derivePlaces(Database &database)
{
    std::vector<MeasuredCommit> commits = loadMeasuredCommits(database);
    writeSetting(database, settings::order, arrange(commits));
    std::unordered_map<CommitId, Place> former = loadPlaces(database);
    // Slots are never reused, so that a reader with an older timeline cannot assign a point to the
    // wrong commit.
    auto nextMainSlot = readSetting<std::int64_t>(database, settings::nextMainSlot).value_or(0);
    auto nextOtherSlot =
        readSetting<std::int64_t>(database, settings::nextOtherSlot).value_or(firstOtherSlot);

    MainLineChange change = MainLineChange::Appended;
    const auto vacate = [&](const Place &place) {
        database.execute("INSERT OR IGNORE INTO stale_slots VALUES (?)", place.slot);
        if (place.position)
            change = MainLineChange::Reordered;
    };
    bool hasNewMainCommit = false;
    std::optional<std::int64_t> previousPosition;
    for (auto &[id, sourceIndex, hasMainRun, place] : commits) {
        const auto known = former.extract(id);
        const Place *old = known ? &known.mapped() : nullptr;
        if (old && old->position.has_value() == place.position.has_value()) {
            place.slot = old->slot;
            if (place.position) {
                change =
                    std::max(change, old->position < previousPosition ? MainLineChange::Reordered
                                     : hasNewMainCommit               ? MainLineChange::Inserted
                                                                      : MainLineChange::Appended);
                previousPosition = old->position;
            }
        } else {
            if (old)
                vacate(*old);
            place.slot = place.position ? nextMainSlot++ : nextOtherSlot++;
            hasNewMainCommit = hasNewMainCommit || place.position;
            markDirty(database, id);
        }
        if (!old || *old != place)
            database.execute("INSERT OR REPLACE INTO places VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                             id, place.slot, place.position, place.subject, place.author,
                             place.time, place.firstRunTime, place.firstRun, place.branch,
                             place.pullRequest);
    }
    for (const auto &[id, place] : former) {
        vacate(place);
        database.execute("DELETE FROM places WHERE commit_id = ?", id);
    }
    writeSetting(database, settings::nextMainSlot, nextMainSlot);
    writeSetting(database, settings::nextOtherSlot, nextOtherSlot);
    return change;
}

Commit readCommit(const Query &query)
{
    Commit commit;
    query.into(commit.id, commit.name, commit.subject, commit.author, commit.time, commit.position,
               commit.firstRunTime, commit.branch, commit.pullRequest, commit.forkPosition);
    return commit;
}

Timeline loadTimeline(Database &database)
{
    std::multimap<std::string, std::string> tagsByCommit;
    for (Query query = database.query("SELECT commit_name, name FROM refs WHERE is_tag");
         query.next();)
        tagsByCommit.emplace(query.get<std::string>(0), query.get<std::string>(1));

    std::vector<Commit> commits;
    for (Query query = database.query(
             selectCommits
             + "FROM places CROSS JOIN commits ON commits.id = commit_id ORDER BY first_run_id");
         query.next();) {
        Commit &commit = commits.emplace_back(readCommit(query));
        const auto [first, last] = tagsByCommit.equal_range(commit.name);
        for (auto tag = first; tag != last; ++tag)
            commit.tags.push_back(tag->second);
    }
    const Order order = readSetting<Order>(database, settings::order).value_or(Order::File);
    return {std::move(commits), order, loadDecidedGaps(database, order)};
}

} // namespace benchtrail
