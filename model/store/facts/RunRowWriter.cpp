#include "model/store/facts/RunRowWriter.h"

#include "model/store/facts/Dirty.h"
#include "model/store/facts/FileVersions.h"
#include "model/store/facts/KernelRows.h"
#include "model/store/facts/Packing.h"

#include <algorithm>

namespace benchtrail {
namespace {

void storeKernels(Database &database, RunId id, const Run &run, IfAttached ifAttached)
{
    for (const AttachedKernels &kernels : run.kernels)
        attachKernelSet(database, id, kernels.benchmark, storeKernelSet(database, *kernels.set),
                        ifAttached);
}

} // namespace

RunId RunRowWriter::insert(const Run &run, const RunOrigin &origin, const Placing &placing)
{
    const SeriesListId list = m_lists.idOf(run);
    // OR FAIL is faster than the default ABORT, because it needs no statement journal. An error
    // rolls back the whole transaction anyway.
    m_database.execute(
        "INSERT OR FAIL INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
        "?, ?, ?, ?, ?, ?)",
        placing.id, digestOf(run.commit.name + run.fingerprint), run.fingerprint, placing.commit,
        run.commit.name.empty(), run.machine, run.time ? run.time : run.fileTime, run.time,
        run.branch, run.pullRequest, run.commit.subject, run.commit.author, run.commit.time,
        m_tagSets.idOf(run.tags), list, run.mayGrow, placing.isAddition, run.origin.path,
        run.origin.format, origin.resultsCommit, origin.fileStamp, origin.source,
        origin.flagsDigest, origin.formatDigest, run.isFormerReading);
    const RunId id{m_database.lastInsertedId()};
    storeResults(id, run);
    storeBaselines(id, run);
    storeKernels(m_database, id, run, IfAttached::Replace);
    // A run that reverts a correction has its own fingerprint in `replaces`.
    for (const std::string &fingerprint : run.replaces)
        m_database.execute("INSERT OR IGNORE INTO corrections VALUES (?, ?)", id, fingerprint);
    markDirty(m_database, placing.commit, list);
    return id;
}

void RunRowWriter::storeResults(RunId id, const Run &run)
{
    m_packed.clear();
    for (const Result &result : run.results)
        appendResult(m_packed, result.samples, m_tagSets.idOf(result.tags));
    m_database.execute("INSERT OR REPLACE INTO run_results VALUES (?, ?)", id, Blob{m_packed});
}

void RunRowWriter::storeBaselines(RunId id, const Run &run)
{
    for (const JobBaseline &baseline : run.baselines) {
        const std::optional<TagSetId> tagSet = m_tagSets.idOf(baseline.tags);
        for (const Result &result : baseline.results) {
            m_database.execute(
                "INSERT OR IGNORE INTO job_baselines VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", id,
                baseline.label, result.benchmark, result.metric, result.unit, result.better,
                result.kind, result.samples.status, result.samples.values, baseline.commit, tagSet);
        }
    }
}

void RunRowWriter::complete(const RunRow &known, const Run &run)
{
    std::optional<TagSetId> tagSet = known.tagSet;
    if (!run.tags.empty()) {
        Tags tags = loadTagSet(m_database, known.tagSet);
        tags.insert(run.tags.begin(), run.tags.end());
        tagSet = m_tagSets.idOf(tags);
    }
    if (m_database.execute(R"sql(
        UPDATE runs SET branch = iif(branch = '', ?2, branch),
            pull_request = coalesce(pull_request, ?3),
            commit_subject = iif(commit_subject = '', ?4, commit_subject),
            commit_author = iif(commit_author = '', ?5, commit_author),
            commit_time = coalesce(commit_time, ?6), tag_set_id = ?7
        WHERE id = ?1 AND (branch = '' AND ?2 != '' OR pull_request IS NULL AND ?3 IS NOT NULL
            OR commit_subject = '' AND ?4 != '' OR commit_author = '' AND ?5 != ''
            OR commit_time IS NULL AND ?6 IS NOT NULL OR tag_set_id IS NOT ?7))sql",
                           known.id, run.branch, run.pullRequest, run.commit.subject,
                           run.commit.author, run.commit.time, tagSet)
        > 0)
        markDirty(m_database, known.commit, known.seriesList);
    storeBaselines(known.id, run);
    // The user may have attached newer kernels since publishing this run, so its published copy
    // must not overwrite them.
    const bool isOwnCopy = run.isPublished && known.format != run.origin.format;
    storeKernels(m_database, known.id, run, isOwnCopy ? IfAttached::Keep : IfAttached::Replace);
}

void RunRowWriter::setSeriesList(const RunRow &known, SeriesListId list)
{
    m_database.execute("UPDATE runs SET series_list_id = ? WHERE id = ?", list, known.id);
    markDirty(m_database, known.commit, known.seriesList);
    markDirty(m_database, known.commit, list);
}

void RunRowWriter::addMissingResults(const RunRow &known, Run run)
{
    std::unordered_set<std::string> stored;
    for (const StatedSeriesId id : loadSeriesList(m_database, known.seriesList)) {
        const StatedSeries &series = m_stated.at(id);
        stored.insert(nameOfResult({series.key.benchmark, series.key.metric, series.unit}));
    }
    std::erase_if(run.results,
                  [&](const Result &result) { return stored.contains(nameOfResult(result)); });
    if (run.results.empty())
        return;
    std::vector<Result> results = loadResults(m_database, m_stated, known.id, WithTags::Yes);
    std::ranges::move(run.results, std::back_inserter(results));
    run.results = std::move(results);
    setSeriesList(known, m_lists.idOf(run));
    storeResults(known.id, run);
}

void RunRowWriter::reread(const RunRow &known, const Run &run)
{
    m_database.execute("UPDATE runs SET machine = ? WHERE id = ?", run.machine, known.id);
    setSeriesList(known, m_lists.idOf(run));
    storeResults(known.id, run);
}

void RunRowWriter::restate(const RunRow &known, const Run &run)
{
    if (run.commit.time
        && m_database.execute(R"sql(
            UPDATE runs SET (commit_subject, commit_author, commit_time) = (?2, ?3, ?4)
            WHERE id = ?1 AND (commit_subject, commit_author, commit_time) IS NOT (?2, ?3, ?4))sql",
                              known.id, run.commit.subject, run.commit.author, run.commit.time)
               > 0)
        markDirty(m_database, known.commit, known.seriesList);

    const std::vector<StatedSeriesId> members = loadSeriesList(m_database, known.seriesList);
    bool differs = false;
    const auto hasSameName = [&](StatedSeriesId id, const Result &result) {
        const StatedSeries &series = m_stated.at(id);
        differs = differs || series.better != result.better || series.nameFit != result.nameFit
                  || packFamily(series.family) != packFamily(result.family);
        return series.key.benchmark == result.benchmark && series.key.metric == result.metric
               && series.unit == result.unit;
    };
    if (!known.isAddition && std::ranges::equal(members, run.results, hasSameName) && differs)
        setSeriesList(known, m_lists.idOf(run));
}

void RunRowWriter::setOrigin(const RunRow &known, const RunOrigin &origin)
{
    if (origin != known.origin)
        m_database.execute("UPDATE runs SET file_stamp = ?, source_id = ?, flags_digest = ?, "
                           "format_digest = ? WHERE id = ?",
                           origin.fileStamp, origin.source, origin.flagsDigest, origin.formatDigest,
                           known.id);
}

} // namespace benchtrail
