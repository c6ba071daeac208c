#include "model/store/derived/RunPins.h"

#include "model/config/Pins.h"
#include "model/results/SkippedChecks.h"
#include "model/store/facts/Dirty.h"
#include "model/store/facts/TagSets.h"

#include <fmt/format.h>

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

void checkRunsAt(Database &database, CommitId commit, const Rules &rules)
{
    struct Checked
    {
        RunId run{};
        SeriesListId list{};
        std::optional<TagSetId> tagSet;
        std::string identity;
        bool contradicts = false;
    };
    std::vector<Checked> runs;
    for (Query query =
             database.query("SELECT id, series_list_id, tag_set_id, identity, contradicts_commit "
                            "FROM runs LEFT JOIN run_pins ON run_id = id WHERE commit_id = ?",
                            commit);
         query.next();) {
        Checked &run = runs.emplace_back();
        query.into(run.run, run.list, run.tagSet, run.identity, run.contradicts);
    }
    const Tags ofCommit = loadCommitPins(database, commit, rules);
    for (const Checked &before : runs) {
        const Tags runTags = loadTagSet(database, before.tagSet);
        const Tags pins = pinsAmong(runTags, rules);
        const std::string identity = identityOf(pins, ofCommit);
        const bool contradicts =
            pinsContradict(pins, ofCommit) && !wasSkipped(checks::pin, runTags);
        if (identity == before.identity && contradicts == before.contradicts)
            continue;
        if (identity.empty())
            database.execute("DELETE FROM run_pins WHERE run_id = ?", before.run);
        else
            database.execute("INSERT OR REPLACE INTO run_pins VALUES (?, ?, ?)", before.run,
                             identity, contradicts);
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
    if (rules.pins.empty() && !database.value<bool>("SELECT 1 FROM run_pins"))
        return;
    for (const CommitId commit : database.column<CommitId>(
             scope == PinScope::AllCommits ? "SELECT DISTINCT commit_id FROM runs"
                                           : "SELECT DISTINCT commit_id FROM dirty"))
        checkRunsAt(database, commit, rules);
}

} // namespace benchtrail
