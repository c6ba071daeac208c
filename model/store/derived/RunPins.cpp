#include "model/store/derived/RunPins.h"

#include "model/config/Pins.h"
#include "model/results/Conditions.h"
#include "model/results/SkippedChecks.h"
#include "model/store/facts/Dirty.h"
#include "model/store/facts/TagSets.h"

#include <fmt/format.h>
#include <map>
#include <set>

namespace benchtrail {
namespace {

std::string identityOf(const Tags &pins, const Tags &ofCommit)
{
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
    return identity;
}

struct CheckedRun
{
    RunId run{};
    SeriesListId list{};
    std::string machine;
    std::optional<TagSetId> tagSet;
    std::string identity;
    bool contradicts = false;
};

/// Returns, for each machine, the condition tags whose values differ among its runs.
std::map<std::string, std::set<std::string>>
contestedConditions(std::span<const CheckedRun> runs,
                    const std::map<std::optional<TagSetId>, Tags> &tagsOf)
{
    std::map<std::pair<std::string, std::string>, std::set<std::string>> values;
    for (const CheckedRun &run : runs) {
        Tags conditions = conditionsAmong(tagsOf.at(run.tagSet));
        conditions.try_emplace(tags::dirty);
        for (const auto &[tag, value] : conditions)
            values[{run.machine, tag}].insert(value);
    }
    std::map<std::string, std::set<std::string>> contested;
    for (const auto &[place, stated] : values) {
        if (stated.size() > 1)
            contested[place.first].insert(place.second);
    }
    return contested;
}

void checkRunsAt(Database &database, CommitId commit, const Rules &rules)
{
    std::vector<CheckedRun> runs;
    std::map<std::optional<TagSetId>, Tags> tagsOf;
    for (Query query = database.query(
             "SELECT id, series_list_id, machine, tag_set_id, identity, contradicts_commit "
             "FROM runs LEFT JOIN run_pins ON run_id = id WHERE commit_id = ?",
             commit);
         query.next();) {
        CheckedRun &run = runs.emplace_back();
        query.into(run.run, run.list, run.machine, run.tagSet, run.identity, run.contradicts);
        if (!tagsOf.contains(run.tagSet))
            tagsOf[run.tagSet] = loadTagSet(database, run.tagSet);
    }
    const Tags ofCommit = loadCommitPins(database, commit, rules);
    auto contested = contestedConditions(runs, tagsOf);
    for (const CheckedRun &before : runs) {
        const Tags &runTags = tagsOf.at(before.tagSet);
        const Tags pins = pinsAmong(runTags, rules);
        Tags conditions = conditionsAmong(runTags);
        const bool hadUncommittedChanges =
            conditions.contains(tags::dirty) && contested[before.machine].contains(tags::dirty);
        std::string identity = identityOf(pins, ofCommit);
        for (const std::string &tag : contested[before.machine])
            identity += fmt::format("{}:{}\n", tag, conditions[tag]);
        const bool contradicts =
            pinsContradict(pins, ofCommit) && !wasSkipped(checks::pin, runTags);
        if (identity == before.identity && contradicts == before.contradicts)
            continue;
        if (identity.empty())
            database.execute("DELETE FROM run_pins WHERE run_id = ?", before.run);
        else
            database.execute("INSERT OR REPLACE INTO run_pins VALUES (?, ?, ?, ?)", before.run,
                             identity, contradicts, hadUncommittedChanges);
        markDirty(database, commit, before.list);
    }
}

} // namespace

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

void deriveRunPins(Database &database, const Rules &rules, PinScope scope)
{
    // If the config has no pins, runs can need separating only where one machine has runs with
    // different tags.
    const std::string sql = fmt::format(
        R"sql(
        SELECT DISTINCT commit_id FROM runs LEFT JOIN run_pins ON run_id = id {}
        GROUP BY commit_id, machine
        HAVING ? OR count(run_id) > 0 OR count(DISTINCT coalesce(tag_set_id, 0)) > 1)sql",
        scope == PinScope::AllCommits ? "" : "WHERE commit_id IN (SELECT commit_id FROM dirty)");
    for (const CommitId commit : database.column<CommitId>(sql, !rules.pins.empty()))
        checkRunsAt(database, commit, rules);
}

} // namespace benchtrail
