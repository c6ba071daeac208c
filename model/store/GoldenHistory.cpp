#include "model/store/GoldenHistory.h"

#include "model/store/Commits.h"
#include "model/store/sql/Settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace benchtrail {

GoldenHistoryWriter::GoldenHistoryWriter(Store &store, const std::string &key)
    : m_database(databaseOf(store))
{
    const auto first = m_database.value<std::int64_t>(
        "SELECT min(source_index) FROM commits WHERE id IN (SELECT commit_id FROM runs)");
    if (!first)
        return;
    m_key = fmt::format("{}\n{}", *first, key);
    const std::string cursor =
        readSetting<std::string>(m_database, settings::goldenHistoryCursor).value_or("");
    const std::optional<std::int64_t> done =
        readSetting<std::string>(m_database, settings::goldenHistoryKey) == m_key
            ? sourceIndexOf(store, cursor)
            : std::nullopt;
    if (done)
        m_lastRecorded = cursor;
    else
        m_database.execute("DELETE FROM golden_history");
    m_firstPending = done ? *done + 1 : *first;
    m_pending = m_database.column<std::string>(
        "SELECT name FROM commits WHERE source_index >= ? ORDER BY source_index", m_firstPending);
}

void GoldenHistoryWriter::recordChanges(std::size_t index, const Goldens &before,
                                        const Goldens &after)
{
    const auto namesake = [](const Goldens &goldens, const Golden &golden) {
        const std::vector<const Golden *> covering = goldens.covering({.key = golden.key});
        const auto found = std::ranges::find_if(covering, [&](const Golden *other) {
            return other->key == golden.key && other->suite == golden.suite;
        });
        return found == covering.end() ? nullptr : *found;
    };
    const auto record = [&](const Golden &golden, std::optional<double> value,
                            std::optional<double> tolerance) {
        m_database.execute("INSERT OR REPLACE INTO golden_history VALUES (?, ?, ?, ?, ?, ?, ?)",
                           golden.key.benchmark, golden.key.metric, golden.key.machine,
                           golden.suite, m_firstPending + static_cast<std::int64_t>(index), value,
                           tolerance);
    };
    for (const Golden *golden : after.all()) {
        const Golden *old = namesake(before, *golden);
        if (!old || old->value.value != golden->value.value || old->tolerance != golden->tolerance)
            record(*golden, golden->value.value, golden->tolerance);
    }
    for (const Golden *golden : before.all()) {
        if (!namesake(after, *golden))
            record(*golden, std::nullopt, std::nullopt);
    }
}

void GoldenHistoryWriter::finish()
{
    if (m_pending.empty())
        return;
    writeSetting(m_database, settings::goldenHistoryKey, m_key);
    writeSetting(m_database, settings::goldenHistoryCursor, m_pending.back());
}

std::vector<GoldenStep> loadGoldenHistory(Store &store, const Series &series)
{
    // The changes are replayed in order, because which golden applies can change: one for a
    // specific card may take over from one for its compile target.
    std::map<std::pair<std::string, std::string>, Golden> current; // by suite and machine
    const SeriesKey &former = series.formerKeys.empty() ? series.key : series.formerKeys.front();
    std::vector<GoldenStep> steps;
    Query query = databaseOf(store).query(
        "SELECT machine, source_index, value, tolerance, suite FROM golden_history WHERE "
        "benchmark IN (?, ?) AND metric = ? ORDER BY source_index",
        series.key.benchmark, former.benchmark, series.key.metric);
    while (query.next()) {
        const auto machine = query.get<std::string>(0);
        const auto suite = query.get<std::string>(4);
        if (!coversMachine(machine, series) || !coversSuite(suite, series))
            continue;
        current.erase({suite, machine});
        const auto tolerance = query.get<std::optional<double>>(3);
        if (const auto value = query.get<std::optional<double>>(2))
            current[{suite, machine}] = {
                {series.key.benchmark, series.key.metric, machine}, {*value}, tolerance};
        Goldens goldens;
        for (const auto &[name, golden] : current)
            goldens.add(golden);
        const Golden *golden = goldens.find(series);
        if (!steps.empty() && steps.back().position == query.get<std::int64_t>(1))
            steps.pop_back();
        steps.push_back({query.get<std::int64_t>(1),
                         golden ? std::optional(golden->value.value) : std::nullopt,
                         golden ? golden->toleranceFor(series) : 0});
    }
    return steps;
}

} // namespace benchtrail
