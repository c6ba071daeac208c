#include "model/store/PinTable.h"

#include "model/config/Pins.h"
#include "model/results/SkippedChecks.h"
#include "model/store/Commits.h"
#include "model/store/PointCache.h"
#include "model/store/RunTable.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace benchtrail {
namespace {

void checkRun(Database &database, RunId run, const Tags &ofCommit, const Rules &rules)
{
    const Tags runTags = loadRunTags(database, run);
    const Tags pins = pinsAmong(runTags, rules);
    std::string identity;
    for (const auto &[key, value] : pins) {
        // Short and long spellings of the commit's own pin are one pin.
        const auto pinned = ofCommit.find(key);
        const bool agrees = pinned != ofCommit.end() && pinsAgree(value, pinned->second);
        identity += fmt::format("{}={}\n", key,
                                agrees                 ? ""
                                : looksLikeHash(value) ? value.substr(0, 7)
                                                       : value);
    }
    database.execute("UPDATE runs SET pins = ?, contradicts_pin = ? WHERE id = ?", identity,
                     pinsContradict(pins, ofCommit) && !wasSkipped(checks::pin, runTags), run);
}

void recomputePointsAt(Database &database, CommitId commit)
{
    const std::vector<SeriesId> measured = database.column<SeriesId>(R"sql(
        SELECT id FROM series WHERE EXISTS (SELECT 1 FROM cached_points WHERE series_id = id AND commit_id = ?))sql",
                                                                     commit);
    for (const SeriesId series : measured) {
        recomputePoint(database, series, commit);
        database.execute("UPDATE series SET is_stale = 1 WHERE id = ?", series);
    }
    database.execute("INSERT OR IGNORE INTO stale_commits VALUES (?)", commit);
}

} // namespace

std::vector<Commit> loadCommitsLackingPin(Database &database, const std::string &path)
{
    return loadCommitNames(database.query(R"sql(
        SELECT id, name FROM commits WHERE id IN (SELECT commit_id FROM runs) AND coalesce(source_index, fork_index) IS NOT NULL
            AND NOT EXISTS (SELECT 1 FROM commit_pins WHERE commit_id = id AND path = ?))sql",
                                          path));
}

void storeCommitPin(Database &database, CommitId commit, const std::string &path,
                    const std::string &value)
{
    database.execute("INSERT INTO commit_pins VALUES (?, ?, ?)", commit, path, value);
    database.execute("UPDATE runs SET pins = NULL WHERE commit_id = ?", commit);
}

Tags loadCommitPins(Database &database, CommitId commit, const Rules &rules)
{
    Tags pins;
    for (const auto &[key, path] : rules.pins) {
        if (auto value = database.value<std::string>(
                "SELECT value FROM commit_pins WHERE commit_id = ? AND path = ? AND value != ''",
                commit, path))
            pins[key] = std::move(*value);
    }
    return pins;
}

void checkRunPins(Database &database, const Rules &rules, bool haveRulesChanged)
{
    const auto partedCommits = [&] {
        return database.column<CommitId>(
            "SELECT commit_id FROM runs WHERE pins != '' GROUP BY commit_id, machine HAVING "
            "count(DISTINCT pins) > 1 OR max(contradicts_pin)");
    };
    std::set<CommitId> toRecompute;
    if (haveRulesChanged) {
        std::ranges::copy(partedCommits(), std::inserter(toRecompute, toRecompute.end()));
        database.execute("UPDATE runs SET pins = NULL");
    }
    const std::vector<CommitId> unchecked =
        database.column<CommitId>("SELECT DISTINCT commit_id FROM runs WHERE pins IS NULL");
    if (rules.pins.empty())
        database.execute("UPDATE runs SET pins = '', contradicts_pin = 0 WHERE pins IS NULL");
    for (const CommitId commit : rules.pins.empty() ? std::vector<CommitId>() : unchecked) {
        const Tags ofCommit = loadCommitPins(database, commit, rules);
        for (const RunId run : database.column<RunId>(
                 "SELECT id FROM runs WHERE commit_id = ? AND pins IS NULL", commit))
            checkRun(database, run, ofCommit, rules);
        // A lone run has nothing to pool with.
        if (database.value<bool>("SELECT 1 FROM runs WHERE commit_id = ? GROUP BY machine HAVING "
                                 "count(*) > 1 AND max(pins) != ''",
                                 commit))
            toRecompute.insert(commit);
    }
    for (const CommitId commit : toRecompute)
        recomputePointsAt(database, commit);
}

void warnOfContradictedPins(Database &database, std::int64_t firstRun, Warnings &warnings)
{
    Query query = database.query("SELECT file, name FROM runs JOIN commits ON commits.id = "
                                 "commit_id WHERE runs.id >= ? AND contradicts_pin",
                                 firstRun);
    while (query.next()) {
        warnings.add("runs that contradict their pin",
                     fmt::format("{}: it was built with another pin than {} has in the source. It "
                                 "is kept, but is never a baseline; rebuild and measure again.",
                                 query.get<std::string>(0), shortName(query.get<std::string>(1))));
    }
}

} // namespace benchtrail
