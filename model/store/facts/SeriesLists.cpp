#include "model/store/facts/SeriesLists.h"

#include "model/base/Limits.h"
#include "model/base/Text.h"
#include "model/results/SkippedChecks.h"
#include "model/store/facts/Packing.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

const std::string selectStated = "SELECT id, benchmark, metric, machine, unit, better, kind, "
                                 "target, has_values, carries_golden, family, variant_kind, "
                                 "variant, name_fit FROM stated_series";

StatedSeries readStated(const Query &query)
{
    StatedSeries series;
    Blob family;
    query.into(series.id, series.key.benchmark, series.key.metric, series.key.machine, series.unit,
               series.better, series.kind, series.target, series.hasValues, series.carriesGolden,
               family, series.variant.kind, series.variant.name, series.nameFit);
    series.family = unpackFamily(family.bytes);
    return series;
}

bool carriesGolden(const Result &result)
{
    return result.samples.lastRetry && result.samples.lastRetry->golden;
}

/// Appends the result's part of a cache key: every field that it contributes to its stated series.
void describe(std::string &text, const Result &result)
{
    for (const std::string *part : {&result.benchmark, &result.metric, &result.unit})
        text.append(part->c_str(), part->size() + 1);
    text.push_back(static_cast<char>(
        static_cast<int>(result.nameFit) * 32 + static_cast<int>(result.better) * 8
        + static_cast<int>(result.kind) * 4 + (result.samples.values.empty() ? 2 : 0)
        + (carriesGolden(result) ? 1 : 0)));
    if (result.family)
        text.append(1, '\xff').append(packFamily(result.family)).append(1, '\xff');
}

/// Starts a new cache key with the fields that all results of the run share.
void describe(std::string &text, const Run &run)
{
    text.assign(1, static_cast<char>(run.variant.kind));
    for (const std::string *part : {&run.machine, &run.target, &run.variant.name})
        text.append(part->c_str(), part->size() + 1);
}

} // namespace

std::optional<StatedSeriesId> findStatedSeries(Database &database, const StatedSeries &series)
{
    return database.value<StatedSeriesId>(
        R"sql(
        SELECT id FROM stated_series
        WHERE (benchmark, machine, metric, unit, better, kind, target, has_values, carries_golden,
               family, variant_kind, variant, name_fit) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))sql",
        series.key.benchmark, series.key.machine, series.key.metric, series.unit, series.better,
        series.kind, series.target, series.hasValues, series.carriesGolden,
        Blob{packFamily(series.family)}, series.variant.kind, series.variant.name, series.nameFit);
}

std::vector<StatedSeries> loadAllStatedSeries(Database &database)
{
    std::vector<StatedSeries> all;
    for (Query query = database.query(selectStated); query.next();)
        all.push_back(readStated(query));
    return all;
}

StatedSeriesId storeStatedSeries(Database &database, const StatedSeries &series)
{
    database.execute(R"sql(
        INSERT OR FAIL INTO stated_series VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))sql",
                     series.key.benchmark, series.key.metric, series.key.machine, series.unit,
                     series.better, series.kind, series.target, series.hasValues,
                     series.carriesGolden, Blob{packFamily(series.family)}, series.variant.kind,
                     series.variant.name, series.nameFit);
    return StatedSeriesId{database.lastInsertedId()};
}

std::vector<StatedSeriesId> loadSeriesList(Database &database, SeriesListId list)
{
    Query query = database.query("SELECT members FROM series_lists WHERE id = ?", list);
    if (!query.next())
        database.failAsDamaged("the list of a run's series is missing");
    return Unpacker(database, query.get<Blob>(0).bytes).readIds();
}

SeriesListId storeSeriesList(Database &database, std::span<const StatedSeriesId> members)
{
    const std::string packed = packIds(members);
    const std::string digest = digestOf(packed);
    if (const auto id =
            database.value<SeriesListId>("SELECT id FROM series_lists WHERE digest = ?", digest))
        return *id;
    database.execute("INSERT INTO series_lists VALUES (NULL, ?, ?)", digest, Blob{packed});
    return SeriesListId{database.lastInsertedId()};
}

const StatedSeries &StatedSeriesReader::at(StatedSeriesId id)
{
    if (const auto known = m_known.find(id); known != m_known.end())
        return known->second;
    Query query = m_database.query(selectStated + " WHERE id = ?", id);
    if (!query.next())
        m_database.failAsDamaged("the name of a result's series is missing");
    return m_known.emplace(id, readStated(query)).first->second;
}

SeriesListId SeriesListWriter::idOf(const Run &run)
{
    // Most runs repeat a known list, and one digest of all the names finds it without a lookup for
    // each result.
    describe(m_text, run);
    for (const Result &result : run.results)
        describe(m_text, result);
    std::string digest = digestOf(m_text);
    if (const auto known = m_listByDigest.find(digest); known != m_listByDigest.end())
        return known->second;

    std::vector<StatedSeriesId> members;
    members.reserve(run.results.size());
    for (const Result &result : run.results)
        members.push_back(statedIdOf(run, result));
    return m_listByDigest[std::move(digest)] = storeSeriesList(m_database, members);
}

void SeriesListWriter::dropCache()
{
    m_listByDigest.clear();
    m_statedByText.clear();
    m_seriesCount.reset();
}

StatedSeriesId SeriesListWriter::statedIdOf(const Run &run, const Result &result)
{
    describe(m_text, run);
    describe(m_text, result);
    if (const auto known = m_statedByText.find(m_text); known != m_statedByText.end())
        return known->second;

    StatedSeries series{.unit = result.unit,
                        .better = result.better,
                        .kind = result.kind,
                        .target = run.target,
                        .hasValues = !result.samples.values.empty(),
                        .carriesGolden = carriesGolden(result),
                        .family = result.family,
                        .variant = run.variant,
                        .nameFit = result.nameFit};
    series.key = {result.benchmark, result.metric, run.machine};
    std::optional<StatedSeriesId> id = findStatedSeries(m_database, series);
    if (!id) {
        checkNew(run, series);
        id = storeStatedSeries(m_database, series);
    }
    return m_statedByText[m_text] = *id;
}

void SeriesListWriter::checkNew(const Run &run, const StatedSeries &series)
{
    const SeriesKey &key = series.key;
    bool isKnown = false;
    std::optional<std::string> otherUnit;
    std::optional<Better> otherDirection;
    for (Query query =
             m_database.query(selectStated + " WHERE benchmark = ? AND machine = ? AND metric = ?",
                              key.benchmark, key.machine, key.metric);
         query.next();) {
        const StatedSeries namesake = readStated(query);
        isKnown = isKnown || namesake.unit == series.unit;
        if (namesake.unit != series.unit && !namesake.fitsAnyUnit())
            otherUnit = namesake.unit;
        if (namesake.unit == series.unit && namesake.better != series.better
            && namesake.better != Better::None && series.better != Better::None)
            otherDirection = namesake.better;
    }
    if (otherDirection)
        m_warnings.add(
            "changes of direction",
            fmt::format("{}: {} of {} is better {} here and was {} before. The direction "
                        "that most runs give is used; to choose one, set `better` in a rule.",
                        run.origin.name(), key.metric, key.benchmark, nameOf(series.better),
                        nameOf(*otherDirection)));
    if (isKnown)
        return;
    if (otherUnit && !series.fitsAnyUnit() && !wasSkipped(checks::unit, run.tags))
        m_warnings.add(
            "changes of unit",
            fmt::format("{}: {} of {} is in \"{}\" here and in \"{}\" elsewhere. The two "
                        "are kept as series of their own, and are not compared.",
                        run.origin.name(), key.metric, key.benchmark, series.unit, *otherUnit));

    if (!m_seriesCount)
        m_seriesCount = m_database.value<std::size_t>(
            "SELECT count(*) FROM (SELECT DISTINCT benchmark, machine, metric, unit FROM "
            "stated_series)");
    // Unlike an error in one file, this error ends the whole import, and the current batch is not
    // stored.
    if (++*m_seriesCount > limits::series)
        throw Error(fmt::format("{}: the database would hold more than {}, the limit. Do the "
                                "benchmarks' names contain a date or a hash?",
                                run.origin.name(), counted(limits::series, "series", "series")));
}

} // namespace benchtrail
