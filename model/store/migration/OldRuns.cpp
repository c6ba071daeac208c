#include "model/store/migration/OldRuns.h"

#include "model/results/FormerReading.h"
#include "model/results/Units.h"
#include "model/store/facts/Packing.h"
#include "model/store/facts/SeriesLists.h"
#include "model/store/facts/TagSets.h"

#include <array>
#include <map>

namespace benchtrail {
namespace {

constexpr const char *phase = "Upgrading the database";

Tags readTags(Query query)
{
    Tags tags;
    while (query.next())
        tags.emplace(query.get<std::string>(0), query.get<std::string>(1));
    return tags;
}

class RunConverter
{
public:
    RunConverter(Database &old, Database &database)
        : m_old(old), m_database(database), m_tagSets(database)
    {
        loadSeries();
    }

    void convert(Progress &progress)
    {
        const std::vector<RunId> runs = m_old.column<RunId>("SELECT id FROM runs ORDER BY id");
        progress.advance(phase, 0, runs.size());
        // Format 1 keeps results by series, so they are sorted once and then merged with the runs.
        Query results = m_old.query(R"sql(
            SELECT run_id, series_id, status, samples, failure_count, tag_set_id, has_retries,
                   retry_value, golden, golden_tolerance
            FROM results ORDER BY run_id, series_id)sql");
        bool hasResult = results.next();
        for (std::size_t i = 0; i < runs.size(); ++i) {
            progress.advance(phase, i, runs.size());
            m_members.clear();
            m_packed.clear();
            beginRun(runs[i]);
            for (; hasResult && results.get<RunId>(0) <= runs[i]; hasResult = results.next()) {
                if (results.get<RunId>(0) == runs[i])
                    addResult(results);
            }
            storeRun(runs[i]);
        }
        for (Query sets = m_old.query("SELECT DISTINCT tag_set_id FROM job_baselines");
             sets.next();) {
            const auto set = sets.get<std::optional<std::int64_t>>(0);
            m_database.insertRows("job_baselines", m_old.query(R"sql(
                SELECT run_id, label, benchmark, metric, unit, better, kind, status, samples,
                       commit_name, ? FROM job_baselines WHERE tag_set_id IS ?)sql",
                                                               tagSetOf(set), set));
        }
        m_database.execute(
            "INSERT OR IGNORE INTO dirty SELECT commit_id, series_list_id FROM runs");
    }

private:
    struct OldSeries
    {
        StatedSeries stated;
        /// Converts values from the unit that format 1 stored them in.
        Unit conversion;
        /// The ids of its stated series, one for each combination of `hasValues` and
        /// `carriesGolden`.
        std::array<std::optional<StatedSeriesId>, 4> ids;
    };
    using Reading = std::unordered_map<SeriesId, OldSeries>;

    void beginRun(RunId id)
    {
        m_run = {.tags =
                     readTags(m_old.query("SELECT key, value FROM run_tags WHERE run_id = ?", id))};
        Query query = m_old.query("SELECT machine, file, format, name FROM runs JOIN commits ON "
                                  "commits.id = commit_id WHERE runs.id = ?",
                                  id);
        if (query.next())
            query.into(m_run.machine, m_run.origin.path, m_run.origin.format, m_run.commit.name);
        correctFormerRun(m_run);
        m_reading = &m_readings[{m_run.origin.format, m_run.machine, m_run.variant}];
    }

    /// Returns the old series as today's importer for the current run's format would describe it.
    /// Returns null if the series' row is missing.
    OldSeries *corrected(SeriesId id)
    {
        if (const auto known = m_reading->find(id); known != m_reading->end())
            return &known->second;
        const auto old = m_series.find(id);
        if (old == m_series.end())
            return nullptr;
        StatedSeries stated = old->second;
        Result result{stated.key.benchmark, stated.key.metric, stated.unit, stated.better,
                      stated.kind};
        Unit conversion = correctFormerResult(result, m_run.origin.format);
        stated.key = {result.benchmark, result.metric, m_run.machine};
        stated.unit = result.unit;
        stated.better = result.better;
        stated.kind = result.kind;
        stated.nameFit = result.nameFit;
        stated.variant = m_run.variant;
        return &((*m_reading)[id] = {std::move(stated), std::move(conversion)});
    }

    void loadSeries()
    {
        Query query = m_old.query(
            "SELECT id, benchmark, metric, machine, unit, better, kind, target FROM series");
        while (query.next()) {
            SeriesId id{};
            StatedSeries stated;
            query.into(id, stated.key.benchmark, stated.key.metric, stated.key.machine, stated.unit,
                       stated.better, stated.kind, stated.target);
            // Format 1 overwrote the kind of a count that varied, which is now derived.
            if (stated.kind == Kind::Noisy
                && impliedKind(stated.key.metric, stated.unit) == Kind::Exact
                && m_old.value<bool>(
                    "SELECT 1 FROM cached_points WHERE series_id = ? AND minimum IS NOT NULL", id))
                stated.kind = Kind::Exact;
            m_series[id] = std::move(stated);
        }
    }

    std::optional<TagSetId> tagSetOf(std::optional<std::int64_t> oldSet)
    {
        if (!oldSet)
            return std::nullopt;
        const auto [known, isNew] = m_tagSetOfOld.try_emplace(*oldSet);
        if (isNew)
            known->second = m_tagSets.idOf(readTags(
                m_old.query("SELECT key, value FROM result_tags WHERE tag_set_id = ?", oldSet)));
        return known->second;
    }

    void addResult(const Query &row)
    {
        RunId run{};
        SeriesId id{};
        Samples samples;
        std::optional<std::int64_t> tagSet;
        bool hasRetries = false;
        LastRetry retry;
        row.into(run, id, samples.status, samples.values, samples.failureCount, tagSet, hasRetries,
                 retry.value, retry.golden, retry.tolerance);
        if (hasRetries)
            samples.lastRetry = retry;
        OldSeries *series = corrected(id);
        if (!series)
            return; // an orphaned result survives only in the backup
        auto &[stated, conversion, ids] = *series;
        for (double &value : samples.values)
            value = conversion.toBase(value);
        m_run.isFormerReading = m_run.isFormerReading || stated.nameFit == NameFit::Former;
        stated.hasValues = !samples.values.empty();
        stated.carriesGolden = hasRetries && retry.golden;
        std::optional<StatedSeriesId> &member =
            ids.at((stated.hasValues ? 2U : 0U) + (stated.carriesGolden ? 1U : 0U));
        if (!member)
            member = findStatedSeries(m_database, stated);
        if (!member)
            member = storeStatedSeries(m_database, stated);
        m_members.push_back(*member);
        appendResult(m_packed, samples, tagSetOf(tagSet));
    }

    void storeRun(RunId id)
    {
        const std::optional<TagSetId> tagSet = m_tagSets.idOf(m_run.tags);
        const std::string flags =
            m_old
                .value<std::string>("SELECT mapping FROM sources WHERE id = (SELECT source_id FROM "
                                    "runs WHERE id = ?)",
                                    id)
                .value_or("");
        // Format 1 does not say whether a file may grow, and to assume so does no harm.
        m_database.insertRows("runs", m_old.query(R"sql(
            SELECT runs.id, uid, fingerprint, commit_id, is_placed_by_date, ?, runs.time,
                   stated_time, branch, pull_request, subject, author, commits.time, ?, ?, 1, 0,
                   file, format, results_commit, '', source_id, ?, 0, ?
            FROM runs JOIN commits ON commits.id = commit_id WHERE runs.id = ?)sql",
                                                  m_run.machine, tagSet,
                                                  storeSeriesList(m_database, m_members),
                                                  shortDigestOf(flags), m_run.isFormerReading, id));
        m_database.execute("INSERT INTO run_results VALUES (?, ?)", id, Blob{m_packed});
    }

    Database &m_old;
    Database &m_database;
    TagSetWriter m_tagSets;
    std::unordered_map<std::int64_t, std::optional<TagSetId>> m_tagSetOfOld;
    std::unordered_map<SeriesId, StatedSeries> m_series;
    /// The corrected series, cached by format, machine and variant.
    std::map<std::tuple<std::string, std::string, Variant>, Reading> m_readings;
    Reading *m_reading = nullptr;
    /// The run being converted. Its results are in m_members and m_packed instead.
    Run m_run;
    std::vector<StatedSeriesId> m_members;
    std::string m_packed;
};

} // namespace

void convertRuns(Database &old, Database &database, Progress &progress)
{
    RunConverter(old, database).convert(progress);
}

} // namespace benchtrail
