#include "model/store/RunWriter.h"

#include "model/results/ProducerId.h"
#include "model/store/Commits.h"
#include "model/store/PointCache.h"
#include "model/store/SeriesTable.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace benchtrail {
namespace {

constexpr auto batchDuration = std::chrono::milliseconds(500);
constexpr std::size_t batchResults = 200'000;

} // namespace

RunWriter::RunWriter(Database &database, Warnings &warnings)
    : m_database(database), m_warnings(warnings)
{
}

void RunWriter::begin()
{
    if (!m_batch) {
        m_batch.emplace(m_database);
        m_batchStart = std::chrono::steady_clock::now();
    }
}

Database &RunWriter::batch()
{
    begin();
    return m_database;
}

RunWriter::Outcome RunWriter::add(Run run, std::optional<SourceId> source)
{
    begin();
    std::optional<CommitId> commit;
    if (!run.commit.name.empty())
        commit = storeCommit(m_database, run.commit, m_warnings);
    std::optional<RunId> known = findRun(run, commit);
    if (!known && commit && giveCommitToDatedRun(run, *commit))
        known = findRun(run, commit);
    if (!known && commit && run.mayGrow) {
        if (const std::optional<RunId> original = findExportedRun(run, *commit))
            return {*original, false};
    }
    if (known) {
        if (commit && run.tags.contains(tags::producerId))
            addMissingResults(*known, run, *commit);
        complete(*known, run);
        return {*known, false,
                source
                    && m_database.value<SourceId>("SELECT source_id FROM runs WHERE id = ?", *known)
                           == source};
    }

    const bool isPlacedByDate = !commit;
    const std::optional<Time> time = run.time ? run.time : run.fileTime;
    if (isPlacedByDate)
        commit = storeCommit(m_database, {.name = time ? isoTime(*time) : "undated"}, m_warnings);
    if (run.mayGrow)
        dropRowsStoredBefore(run, *commit);
    if (!m_database.value<bool>("SELECT 1 FROM runs WHERE commit_id = ?", commit))
        m_pending.noteEmptyCommit(*commit);
    m_database.execute(
        "INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, 0)",
        digestOf(run.commit.name + run.fingerprint), run.fingerprint, commit, isPlacedByDate,
        run.machine, time, run.time, run.branch, run.pullRequest, run.origin.path,
        run.origin.format, run.origin.resultsCommit, source);
    const RunId id{m_database.lastInsertedId()};
    storeTags(id, run.tags);
    storeBaselines(id, run);
    queueResults(id, run, *commit);
    return {id, true};
}

void RunWriter::queueResults(RunId id, Run &run, CommitId commit)
{
    m_database.execute("INSERT OR IGNORE INTO stale_commits VALUES (?)", commit);
    for (Result &result : run.results) {
        const Series &series = seriesOf(run, result);
        m_pending.add({series.id, commit, id, series.kind == Kind::Exact, std::move(result.samples),
                       tagSetOf(result.tags)});
    }
}

void RunWriter::addMissingResults(RunId id, Run &run, CommitId commit)
{
    writePendingResults();
    std::vector<Result> missing;
    for (Result &result : std::exchange(run.results, {})) {
        if (!m_database.value<bool>(
                "SELECT 1 FROM results WHERE series_id = ? AND commit_id = ? AND run_id = ?",
                seriesOf(run, result).id, commit, id))
            missing.push_back(std::move(result));
    }
    run.results = std::move(missing);
    if (!run.results.empty())
        queueResults(id, run, commit);
}

/// An export pools the runs of a commit under the commit's own time, so its fingerprint is none of
/// theirs. It is known by having that time, and in each series the samples that are stored.
std::optional<RunId> RunWriter::findExportedRun(const Run &run, CommitId commit)
{
    const auto first = m_database.value<RunId>(
        "SELECT min(id) FROM runs WHERE commit_id = ? AND machine = ?", commit, run.machine);
    if (!first || loadCommit(m_database, commit).bestTime() != run.time)
        return std::nullopt;
    writePendingResults();
    const auto isStored = [&](const Result &result) { return holdsSamples(run, result, commit); };
    return std::ranges::all_of(run.results, isStored) ? first : std::nullopt;
}

bool RunWriter::holdsSamples(const Run &run, const Result &result, CommitId commit)
{
    const SeriesId series = seriesOf(run, result).id;
    const auto sorted = [](std::vector<double> values) {
        std::ranges::sort(values);
        return values;
    };
    const std::vector<double> wanted = sorted(result.samples.values);
    const auto matches = [&](const Samples &stored) {
        return stored.status == result.samples.status && stored.values.size() == wanted.size()
               && sorted(stored.values) == wanted;
    };
    const std::optional<Samples> pooled = loadSamples(m_database, series, commit);
    if (!pooled || matches(*pooled))
        return pooled.has_value();
    // The commit may have gained runs since the export.
    Samples earlier;
    for (Query query = m_database.query("SELECT status, samples FROM results WHERE series_id = ? "
                                        "AND commit_id = ? ORDER BY run_id",
                                        series, commit);
         query.next();) {
        earlier.add({query.get<Status>(0), query.get<std::vector<double>>(1)});
        if (matches(earlier))
            return true;
    }
    return false;
}

std::optional<RunId> RunWriter::findRun(const Run &run, std::optional<CommitId> commit)
{
    // A file that keeps its old runs brings them again with each results commit.
    if (run.isCommitInferred && run.time)
        return m_database.value<RunId>("SELECT id FROM runs WHERE fingerprint = ?",
                                       run.fingerprint);
    // A date that stands in for a commit may be the file's, which a copy does not keep.
    return commit ? m_database.value<RunId>(
               "SELECT id FROM runs WHERE fingerprint = ? AND commit_id = ?", run.fingerprint,
               commit)
                  : m_database.value<RunId>(
                      "SELECT id FROM runs WHERE fingerprint = ? AND is_placed_by_date",
                      run.fingerprint);
}

bool RunWriter::giveCommitToDatedRun(const Run &run, CommitId commit)
{
    const auto dated = m_database.value<CommitId>(R"sql(
        SELECT commit_id FROM runs AS one WHERE fingerprint = ? AND is_placed_by_date AND NOT EXISTS
            (SELECT 1 FROM runs WHERE commit_id = one.commit_id AND file != one.file))sql",
                                                  run.fingerprint);
    if (dated) {
        writePendingResults();
        mergeCommits(m_database, *dated, commit);
    }
    return dated.has_value();
}

/// If the run only adds rows to what its file held for this commit before, keeps just those.
void RunWriter::dropRowsStoredBefore(Run &run, CommitId commit)
{
    constexpr std::string_view earlierRuns = "SELECT id FROM runs WHERE commit_id = ?1 AND machine "
                                             "= ?2 AND file = ?3 AND stated_time IS ?4";
    if (!m_database.value<RunId>(earlierRuns, commit, run.machine, run.origin.path, run.time))
        return;
    writePendingResults();
    const std::string sql = fmt::format("SELECT samples FROM results WHERE series_id = ?5 AND "
                                        "commit_id = ?1 AND run_id IN ({}) ORDER BY run_id",
                                        earlierRuns);
    std::vector<Result> added;
    for (Result result : run.results) {
        std::vector<double> &values = result.samples.values;
        const auto parts = m_database.column<std::vector<double>>(
            sql, commit, run.machine, run.origin.path, run.time, seriesOf(run, result).id);
        for (const std::vector<double> &part : parts) {
            if (part.size() > values.size()
                || !std::equal(part.begin(), part.end(), values.begin()))
                return; // the file was overwritten by another run
            values.erase(values.begin(), values.begin() + std::ssize(part));
        }
        if (parts.empty() || !values.empty())
            added.push_back(std::move(result));
    }
    run.results = std::move(added);
}

void RunWriter::storeBaselines(RunId id, const Run &run)
{
    for (const JobBaseline &baseline : run.baselines) {
        const std::optional<std::int64_t> tagSet = tagSetOf(baseline.tags);
        for (const Result &result : baseline.results) {
            m_database.execute(
                "INSERT OR IGNORE INTO job_baselines VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", id,
                baseline.label, result.benchmark, result.metric, result.unit, result.better,
                result.kind, result.samples.status, result.samples.values, baseline.commit, tagSet);
        }
    }
}

void RunWriter::complete(RunId id, const Run &run)
{
    const int changed = m_database.execute(R"sql(
        UPDATE runs SET branch = iif(branch = '', ?2, branch), pull_request = coalesce(pull_request, ?3)
        WHERE id = ?1 AND (branch = '' AND ?2 != '' OR pull_request IS NULL AND ?3 IS NOT NULL))sql",
                                           id, run.branch, run.pullRequest);
    if (changed > 0) // it may have left the main line
        m_database.execute(
            "INSERT OR IGNORE INTO stale_commits SELECT commit_id FROM runs WHERE id = ?", id);
    storeTags(id, run.tags);
    storeBaselines(id, run);
}

void RunWriter::storeTags(RunId id, const Tags &tags)
{
    for (const auto &[key, value] : tags) {
        if (!value.empty()
            && m_database.execute("INSERT OR IGNORE INTO run_tags VALUES (?, ?, ?)", id, key, value)
                   > 0)
            m_database.execute("UPDATE runs SET pins = NULL WHERE id = ? AND pins IS NOT NULL", id);
    }
}

const Series &RunWriter::seriesOf(const Run &run, const Result &result)
{
    m_name.clear();
    for (const std::string *part : {&result.benchmark, &result.metric, &run.machine, &result.unit})
        m_name.append(*part).push_back('\0');
    m_name += {static_cast<char>(result.better), static_cast<char>(result.samples.values.empty())};
    auto known = m_seriesByName.find(m_name);
    if (known == m_seriesByName.end()) {
        const auto hasPendingValues = [this](SeriesId series) {
            return m_pending.hasValuesOf(series);
        };
        known =
            m_seriesByName
                .emplace(m_name, storeSeries(m_database, run, result, hasPendingValues, m_warnings))
                .first;
    }
    return known->second;
}

std::optional<std::int64_t> RunWriter::tagSetOf(const Tags &tags)
{
    std::string text;
    for (const auto &[key, value] : tags) {
        if (!value.empty())
            text += fmt::format("{1}{0}{2}{0}", '\0', key, value);
    }
    if (text.empty())
        return std::nullopt;
    const auto [entry, isUnseen] = m_tagSetsByText.try_emplace(text);
    if (isUnseen) {
        const std::string digest = digestOf(text);
        const bool isNew =
            m_database.execute("INSERT OR IGNORE INTO tag_sets (digest) VALUES (?)", digest) > 0;
        entry->second =
            m_database.value<std::int64_t>("SELECT id FROM tag_sets WHERE digest = ?", digest)
                .value();
        for (const auto &[key, value] : tags) {
            if (isNew && !value.empty())
                m_database.execute("INSERT INTO result_tags VALUES (?, ?, ?)", entry->second, key,
                                   value);
        }
    }
    return entry->second;
}

void RunWriter::flushIfDue()
{
    if (m_batch
        && (m_pending.size() >= batchResults
            || std::chrono::steady_clock::now() - m_batchStart >= batchDuration)) {
        flush();
        letOthersWrite();
    }
}

void RunWriter::flush()
{
    if (!m_batch)
        return;
    writePendingResults();
    m_batch->commit();
    m_batch.reset();
    m_tagSetsByText.clear();
}

} // namespace benchtrail
