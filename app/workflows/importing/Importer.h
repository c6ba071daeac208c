#pragma once

#include "app/workflows/importing/FileWalk.h"
#include "app/workflows/importing/Import.h"
#include "app/workflows/kernels/KernelAttachments.h"
#include "importers/git/Repository.h"
#include "model/base/Progress.h"
#include "model/base/Warnings.h"
#include "model/config/Project.h"
#include "model/results/Mapping.h"
#include "model/results/ResultSource.h"
#include "model/results/Run.h"
#include "model/store/ImportTerms.h"
#include "model/store/PointReader.h"
#include "model/store/RunWriter.h"
#include "model/store/SourceHistory.h"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

namespace benchtrail {

/// Reads sources into a database, and remembers how far it got in each.
class Importer
{
public:
    /// All arguments must outlive the importer. `sourceRepository` may be null.
    Importer(Store &store, const Project &project, const ImportRequest &request,
             const KernelAttachments &kernels, const Repository *sourceRepository,
             ImportSummary &summary, Warnings &warnings, Progress &progress);

    /// If the source cannot be read, an error is added to the summary rather than thrown.
    void import(const ResultSource &source);
    /// Stores the last batch, and completes the summary.
    void finish();
    /// Attaches the --kernels files to the runs that were read, whether new or known. If they do
    /// not fit those runs, an error is added to the summary.
    void storeKernels(Store &store);

private:
    enum class Placing { ByCommit, ByDate, ByFileTime };

    /// Sets up the import of one source. Returns false if a sync should skip the source because
    /// another has replaced it.
    bool begin(const ResultSource &source);
    void attachBaselines(const Mapping &mapping);
    void read(const ResultSource &source, FileWalk &files);
    void readFiles(const std::filesystem::path &path, FileWalk &files);
    void readHistory(const ResultSource &source, FileWalk &files);
    /// Stores the runs of one file.
    void add(std::vector<Run> runs);
    void count(const RunOutcome &outcome, Placing placing, const Origin &origin);
    bool storeDecisionFile(const std::string &name, std::optional<std::string> bytes);
    /// Returns the index of the first of `count` files or commits to read, which is 0 unless the
    /// request asks for a sample.
    std::size_t sampleStart(std::size_t count);

    const Project &m_project;
    const ImportRequest &m_request;
    const KernelAttachments &m_kernels;
    const Repository *m_sourceRepository;
    ImportSummary &m_summary;
    Warnings &m_warnings;
    Progress &m_progress;
    RunWriter m_writer;
    /// The terms of the source being read. `m_terms.source` is set only if the database remembers
    /// that source.
    ImportTerms m_terms;
    /// True for a sync or a branch. Their earlier runs are not read again, so they are counted as
    /// known in one query.
    bool m_countsWholeSource = false;
    std::set<SourceId> m_retired;
    std::map<std::string, std::vector<JobBaseline>> m_baselines;
    std::unordered_set<RunId> m_knownRuns;
    std::map<RunId, RunForKernels> m_runsForKernels;
    std::size_t m_broughtBack = 0;
    std::size_t m_placedByDate = 0;
    std::string m_skippedChecks;
};

/// Returns the path that runs record for a file: relative to the project's root if the file is
/// inside it, and absolute otherwise.
std::string storedPathOf(const std::filesystem::path &file, const Project &project);
/// Returns the local path of a source's repository. For a URL, that is the project's mirror.
std::filesystem::path repositoryOf(const ResultSource &source, const Project &project);

} // namespace benchtrail
