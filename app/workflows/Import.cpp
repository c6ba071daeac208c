#include "app/workflows/Import.h"

#include "app/workflows/FileWalk.h"
#include "app/workflows/Source.h"
#include "importers/git/ResultsBranch.h"
#include "model/Text.h"
#include "model/store/FindingCache.h"
#include "model/store/PinTable.h"
#include "model/store/RunWriter.h"
#include "model/store/Schema.h"

#include <fmt/format.h>

#include <unordered_set>

namespace benchtrail {
namespace fs = std::filesystem;
namespace {

class Importer
{
public:
    Importer(Database &database, const Mapping &mapping, const Repository *source,
             Warnings &warnings, Progress &progress)
        : m_mappingFlags(mapping.asFlags()), m_sourceRepository(source), m_warnings(warnings),
          m_progress(progress), m_writer(database, warnings),
          m_files(
              mapping, [this](std::vector<Run> runs) { store(std::move(runs)); }, warnings)
    {
    }

    /// The baseline goes with each run of its machine that is imported after this.
    void attach(const LabelledFile &file, const Mapping &mapping)
    {
        const auto receive = [&](std::vector<Run> runs) {
            for (Run &run : runs)
                m_baselines[run.machine].push_back(
                    {file.label, run.commit.name, std::move(run.tags), std::move(run.results)});
        };
        FileWalk(mappingOfBaseline(mapping), receive, m_warnings).readPath(file.path, m_progress);
    }

    void importPath(const fs::path &path)
    {
        m_source.reset();
        m_files.readPath(path, m_progress);
    }

    void importHistory(const fs::path &path, const std::string &ref)
    {
        const Repository repository(path);
        ResultsBranch branch(repository, ref);
        const Source source = m_writer.openSource(repository.path().string(), ref, m_mappingFlags);
        m_source = source.id;
        m_knownBeforeCursors += source.runCount;
        if (repository.isShallow())
            m_warnings.add(
                "shallow clones",
                fmt::format("{} is a shallow clone, so older versions of its files were not read.",
                            path.string()));

        // The cursor never passes what a fuller clone could still deliver.
        bool isComplete = !repository.isShallow();
        const std::vector<std::string> commits = branch.commitsAfter(source.cursor);
        for (std::size_t i = 0; i < commits.size(); ++i) {
            isComplete =
                importCommit(repository, branch, commits[i], i, commits.size()) && isComplete;
            if (isComplete)
                m_writer.advanceCursor(source.id, commits[i]);
        }
    }

    /// Stores the last batch.
    void finish(ImportSummary &summary)
    {
        m_writer.flush();
        summary.runsAdded = m_added;
        summary.runsKnown = m_known.size() + m_knownBeforeCursors;
        summary.filesSkipped = m_files.skippedCount();
        summary.filesDamaged = m_files.damagedCount();
        if (m_placedByDate > 0) {
            m_warnings.add(
                "runs with no commit",
                fmt::format("Placed and labelled by date, for want of a commit: {}. Give it with "
                            "--commit REV, or with {{commit}} in --path-pattern.",
                            counted(m_placedByDate, "run")));
        }
    }

private:
    /// Says whether the repository had every file.
    bool importCommit(const Repository &repository, const ResultsBranch &branch,
                      const std::string &hash, std::size_t done, std::size_t total)
    {
        const GitCommit commit = repository.commit(hash).value();
        const std::string built = branch.sourceCommitIn(commit.message, m_sourceRepository);
        bool hasEveryFile = true;
        for (const GitFile &file : repository.changedFiles(hash)) {
            m_progress.advance("Reading results commits", done, total);
            m_files.readAmongOthers([&] {
                const std::string name = fmt::format("{}:{}", shortName(hash), file.path);
                std::optional<std::string> bytes = repository.blob(file.blob);
                hasEveryFile = hasEveryFile && bytes;
                if (!bytes)
                    throw InputError(name
                                     + ": this partial clone lacks the file. Clone without "
                                       "--filter, and import again.");
                return InputFile{name, file.path, std::move(*bytes), commit.commit.time,
                                 hash, built,     file.wasMoved};
            });
        }
        return hasEveryFile;
    }

    void store(std::vector<Run> runs)
    {
        for (Run &run : runs) {
            const bool hasCommit = !run.commit.name.empty();
            if (const auto baselines = m_baselines.find(run.machine);
                baselines != m_baselines.end())
                run.baselines = baselines->second;
            const std::string undatedFile = hasCommit || run.time ? "" : run.origin.name();
            const RunWriter::Outcome outcome = m_writer.add(std::move(run), m_source);
            // Each version of a rolling file repeats its runs, which does not make them known.
            if (outcome.isNew)
                ++m_added;
            else if (!outcome.isFromSameSource)
                m_known.insert(outcome.id);
            if (!outcome.isNew && !undatedFile.empty()) {
                m_warnings.add(
                    "repeated runs with no commit",
                    undatedFile
                        + " has no commit and no date, and the values of a stored run, so it is "
                          "taken for that run. If it is another, give --commit or --date.");
            }
            m_placedByDate += outcome.isNew && !hasCommit ? 1 : 0;
        }
        m_writer.flushIfDue();
    }

    std::string m_mappingFlags;
    const Repository *m_sourceRepository;
    Warnings &m_warnings;
    Progress &m_progress;
    RunWriter m_writer;
    FileWalk m_files;
    std::optional<SourceId> m_source;
    std::map<std::string, std::vector<JobBaseline>> m_baselines;
    std::size_t m_added = 0;
    std::unordered_set<RunId> m_known;
    std::size_t m_knownBeforeCursors = 0;
    std::size_t m_placedByDate = 0;
};

std::string nothingFound(const ImportRequest &request, const ImportSummary &summary)
{
    const bool isRepository = request.ref.empty()
                              && (fs::exists(request.paths.front() / ".git")
                                  || fs::exists(request.paths.front() / "objects"));
    return fmt::format("No results were found in {}; {} passed over.{}",
                       request.paths.front().string(),
                       counted(summary.filesSkipped, "file was", "files were"),
                       isRepository ? " To read a results branch, name it with --ref." : "");
}

} // namespace

ImportSummary importResults(const Project &project, const ImportRequest &request,
                            Progress &progress)
{
    Database database = openDatabase(project.databaseFile, Database::IfMissing::Create);
    Warnings warnings;
    const std::optional<Repository> source =
        followSource(request.source, project, database, warnings, progress);
    Mapping mapping = request.mapping;
    mapping.commit = resolveCommitFlag(mapping.commit, source);

    ImportSummary summary;
    const std::int64_t firstNewRun =
        database.value<std::int64_t>("SELECT max(id) FROM runs").value_or(0) + 1;
    Importer importer(database, mapping, source ? &*source : nullptr, warnings, progress);
    for (const LabelledFile &baseline : request.baselines)
        importer.attach(baseline, mapping);
    for (const fs::path &path : request.paths) {
        try {
            if (request.ref.empty())
                importer.importPath(path);
            else
                importer.importHistory(path, request.ref);
        } catch (const InputError &fault) {
            summary.errors.emplace_back(fault.what());
        } catch (const Cancelled &) {
            importer.finish(summary);
            throw;
        }
    }
    importer.finish(summary);
    if (summary.errors.empty() && summary.runsAdded + summary.runsKnown == 0)
        summary.errors.push_back(nothingFound(request, summary));

    if (source)
        copySourceFacts(*source, project, database, warnings, progress);
    refreshFindings(database, project.config.rules, progress);
    warnOfContradictedPins(database, firstNewRun, warnings);
    summary.order = readSetting<Order>(database, settings::order).value_or(Order::File);
    summary.machines = loadMachines(database);
    if (source && summary.order != Order::Source && !summary.machines.empty())
        warnings.add("source repositories",
                     fmt::format("No measured commit is on the main line of {}. Is it the right "
                                 "repository, and up to date?",
                                 source->path().string()));
    summary.warnings = warnings.messages();
    return summary;
}

} // namespace benchtrail
