#include "model/store/derived/Refresh.h"

#include "model/results/Run.h"
#include "model/store/derived/Members.h"
#include "model/store/derived/Places.h"
#include "model/store/derived/RunPins.h"
#include "model/store/derived/StaleFindings.h"
#include "model/store/derived/StalePoints.h"
#include "model/store/sql/Settings.h"
#include "model/triage/Detection.h"

#include <fmt/core.h>

namespace benchtrail {
namespace {

bool isDirty(Database &database)
{
    return database.value<bool>("SELECT 1 FROM dirty").has_value();
}

bool isStale(Database &database)
{
    return database
        .value<bool>("SELECT 1 FROM stale_slots UNION ALL SELECT 1 FROM series WHERE is_stale")
        .has_value();
}

/// Empties `dirty`, which lists changed facts, by marking the series and slots that those facts
/// affect as stale.
void turnDirtyIntoStale(Database &database, const Rules &rules, bool haveRulesChanged)
{
    const MainLineChange change = derivePlaces(database);
    deriveRunPins(database, rules,
                  haveRulesChanged ? PinScope::AllCommits : PinScope::DirtyCommits);
    for (const SeriesListId list : deriveSeries(database, rules))
        database.execute("INSERT OR IGNORE INTO dirty SELECT commit_id, series_list_id FROM runs "
                         "WHERE series_list_id = ?",
                         list);
    // A checkpoint is of no use once a value before it has changed.
    database.executeScript(R"sql(
        INSERT OR IGNORE INTO stale_slots SELECT slot FROM dirty CROSS JOIN places USING (commit_id);
        DELETE FROM checkpoints
        WHERE (SELECT is_stale FROM series WHERE id = series_id)
          AND (SELECT position FROM places WHERE commit_id = last_read_commit_id)
              >= (SELECT min(position) FROM dirty CROSS JOIN places USING (commit_id));
        DELETE FROM dirty)sql");
    if (haveRulesChanged || change == MainLineChange::Reordered)
        database.execute("DELETE FROM checkpoints");
    // An inserted commit makes every series stale, since it widens the gap between points even in a
    // series that has no point there.
    if (haveRulesChanged || change != MainLineChange::Appended)
        database.execute("UPDATE series SET is_stale = 1");
}

} // namespace

void refresh(Database &database, const Rules &rules, Progress &progress)
{
    const std::string digest = digestOf(fmt::format("{}\n{}", detectorVersion, rules.cacheKey()));
    const auto hasOtherRules = [&] {
        return readSetting<std::string>(database, settings::rulesDigest) != digest;
    };
    if (const Transaction reading(database, Transaction::Mode::Read);
        !hasOtherRules() && !isDirty(database) && !isStale(database))
        return;

    Batch batch(progress);
    for (bool isFirst = true;; isFirst = false) {
        Transaction transaction(database);
        const bool haveRulesChanged = hasOtherRules();
        if (haveRulesChanged && !isFirst)
            throw MachineError("Another benchtrail is using this database with other rules. Try "
                               "again when it is done.");
        if (haveRulesChanged)
            writeSetting(database, settings::rulesDigest, digest);
        // Another process may have changed facts between two batches.
        const bool haveFactsChanged = isDirty(database);
        if (haveFactsChanged)
            writeSetting(database, settings::refreshCount,
                         readSetting<std::int64_t>(database, settings::refreshCount).value_or(0)
                             + 1);
        if (haveRulesChanged || haveFactsChanged)
            turnDirtyIntoStale(database, rules, haveRulesChanged);
        batch.renew();
        const bool isDone = derivePoints(database, batch) && deriveFindings(database, rules, batch);
        transaction.commit();
        if (isDone)
            return;
        letOthersWrite();
    }
}

void discardDerived(Database &database)
{
    Transaction transaction(database);
    database.executeScript(R"sql(
        DELETE FROM findings; DELETE FROM checkpoints; DELETE FROM point_blocks;
        DELETE FROM stale_slots; DELETE FROM members; DELETE FROM series; DELETE FROM run_pins;
        DELETE FROM places;
        INSERT OR IGNORE INTO dirty SELECT commit_id, series_list_id FROM runs)sql");
    transaction.commit();
}

} // namespace benchtrail
