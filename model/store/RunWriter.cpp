#include "model/store/RunWriter.h"

#include "model/Pooling.h"
#include "model/store/Commits.h"
#include "model/store/PointCache.h"
#include "model/store/SeriesTable.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace benchtrail {
namespace {

constexpr auto batchDuration = std::chrono::milliseconds(500);
constexpr std::size_t batchResults = 200'000;

RunAppearance loadAppearance(Database &database, RunId id)
{
    Query query = database.query(R"sql(
        SELECT file, machine, (SELECT value FROM run_tags WHERE run_id = ?1 AND key = ?2)
        FROM runs WHERE id = ?1)sql",
                                 id, tags::host);
    query.next();
    RunAppearance appearance;
    query.into(appearance.file, appearance.machine, appearance.host);
    return appearance;
}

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

Source RunWriter::openSource(std::string_view location, std::string_view ref,
                             std::string_view mapping)
{
    begin();
    m_database.execute("INSERT OR IGNORE INTO sources (location, ref, mapping) VALUES (?, ?, ?)",
                       location, ref, mapping);
    Query query = m_database.query(R"sql(
        SELECT id, cursor, (SELECT count(*) FROM runs WHERE source_id = sources.id)
        FROM sources WHERE location = ? AND ref = ? AND mapping = ?)sql",
                                   location, ref, mapping);
    query.next();
    Source source;
    query.into(source.id, source.cursor, source.runCount);
    return source;
}

void RunWriter::advanceCursor(SourceId source, std::string_view cursor)
{
    begin();
    m_database.execute("UPDATE sources SET cursor = ? WHERE id = ?", cursor, source);
}

RunWriter::Outcome RunWriter::add(Run run, std::optional<SourceId> source)
{
    begin();
    std::optional<CommitId> commit;
    if (!run.commit.name.empty())
        commit = storeCommit(m_database, run.commit, m_warnings);
    if (const std::optional<RunId> known = findRun(run, commit)) {
        complete(*known, run);
        return {*known, false,
                source
                    && m_database.value<SourceId>("SELECT source_id FROM runs WHERE id = ?", *known)
                           == source};
    }

    const bool isPlacedByDate = !commit;
    if (isPlacedByDate)
        commit = storeCommit(m_database, {.name = run.time ? isoTime(*run.time) : "undated"},
                             m_warnings);
    m_database.execute("INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                       digestOf(run.commit.name + run.fingerprint), run.fingerprint, commit,
                       isPlacedByDate, run.machine, run.time, run.branch, run.pullRequest,
                       run.origin.path, run.origin.format, run.origin.resultsCommit, source);
    const RunId id{m_database.lastInsertedId()};
    storeTags(id, run.tags);
    m_database.execute("INSERT OR IGNORE INTO stale_commits VALUES (?)", commit);

    for (Result &result : run.results) {
        const Series &series = seriesOf(run, result);
        m_pending.push_back({series.id, *commit, id, series.kind == Kind::Exact,
                             std::move(result.samples), tagSetOf(result.tags)});
    }
    return {id, true};
}

std::optional<RunId> RunWriter::findRun(const Run &run, std::optional<CommitId> commit)
{
    // A date that stands in for a commit may be the file's, which a copy does not keep.
    return commit ? m_database.value<RunId>(
               "SELECT id FROM runs WHERE fingerprint = ? AND commit_id = ?", run.fingerprint,
               commit)
                  : m_database.value<RunId>(
                      "SELECT id FROM runs WHERE fingerprint = ? AND is_placed_by_date",
                      run.fingerprint);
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
}

void RunWriter::storeTags(RunId id, const Tags &tags)
{
    for (const auto &[key, value] : tags) {
        if (!value.empty())
            m_database.execute("INSERT OR IGNORE INTO run_tags VALUES (?, ?, ?)", id, key, value);
    }
}

const Series &RunWriter::seriesOf(const Run &run, const Result &result)
{
    const std::string name =
        fmt::format("{1}{0}{2}{0}{3}{0}{4}{0}{5}{0}{6}", '\0', result.benchmark, result.metric,
                    run.machine, result.unit, nameOf(result.better), result.samples.values.empty());
    auto known = m_seriesByName.find(name);
    if (known == m_seriesByName.end()) {
        const auto hasPendingValues = [this](SeriesId series) {
            return std::ranges::any_of(m_pending, [&](const PendingResult &pending) {
                return pending.series == series && !pending.samples.values.empty();
            });
        };
        known =
            m_seriesByName
                .emplace(name, storeSeries(m_database, run, result, hasPendingValues, m_warnings))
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

void RunWriter::writePendingResults()
{
    // Writing in the order of the key visits each page once.
    std::ranges::stable_sort(m_pending, {}, [](const PendingResult &result) {
        return std::tuple(result.series, result.commit, result.run);
    });
    std::size_t newPoints = 0;
    for (auto result = m_pending.begin(); result != m_pending.end(); ++result) {
        const auto next = result + 1;
        if (next != m_pending.end() && next->series == result->series && next->run == result->run) {
            // A failure with no unit has joined a result of its own run.
            next->samples.add(result->samples.status, result->samples.values);
            continue;
        }
        m_database.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)", result->series,
                           result->commit, result->run, result->samples.status,
                           result->samples.values, result->tagSet);
        const Point point = result->samples.point(result->commit);
        if (addPoint(m_database, result->series, point)) {
            ++newPoints;
            if (result->isExact && point.minimum != point.maximum)
                markNoisy(m_database, result->series);
        } else {
            checkPooling(*result);
            recomputePoint(m_database, result->series, result->commit);
        }
        if (next == m_pending.end() || next->series != result->series) {
            m_database.execute(
                "UPDATE series SET is_stale = 1, point_count = point_count + ? WHERE id = ?",
                newPoints, result->series);
            newPoints = 0;
        }
    }
    m_pending.clear();
}

void RunWriter::checkPooling(const PendingResult &result)
{
    Query other = m_database.query(R"sql(
        SELECT run_id, samples, (SELECT benchmark FROM series WHERE id = ?1) FROM results
        WHERE series_id = ?1 AND commit_id = ?2 AND run_id != ?3 LIMIT 1)sql",
                                   result.series, result.commit, result.run);
    if (!other.next() || other.get<std::vector<double>>(1) == result.samples.values
        || !m_checkedPairs.emplace(other.get<RunId>(0), result.run).second)
        return;
    warnIfPoolingLooksWrong(loadAppearance(m_database, other.get<RunId>(0)),
                            loadAppearance(m_database, result.run), other.get<std::string>(2),
                            m_warnings);
}

void RunWriter::flushIfDue()
{
    if (m_batch
        && (m_pending.size() >= batchResults
            || std::chrono::steady_clock::now() - m_batchStart >= batchDuration))
        flush();
}

void RunWriter::flush()
{
    if (!m_batch)
        return;
    writePendingResults();
    m_batch->commit();
    m_batch.reset();
    m_tagSetsByText.clear();
    m_checkedPairs.clear();
}

} // namespace benchtrail
