#include "app/workflows/importing/Importer.h"

#include "app/workflows/comparing/FileSnapshot.h"
#include "importers/RunReader.h"
#include "importers/files/Folder.h"
#include "importers/git/BlobReader.h"
#include "importers/git/Remote.h"
#include "importers/git/ResultsBranch.h"
#include "importers/published/Published.h"
#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/results/Addresses.h"
#include "model/results/Commit.h"
#include "model/results/SkippedChecks.h"
#include "model/store/DecisionTable.h"
#include "model/store/Forgetting.h"
#include "model/store/SourceTable.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <memory>

namespace benchtrail {

namespace fs = std::filesystem;

ResultSource withFullLocation(ResultSource source)
{
    source.location = isUrl(source.location)
                          ? withoutCredentials(source.location)
                          : fs::weakly_canonical(fs::absolute(source.location)).string();
    return source;
}

std::string storedPathOf(const fs::path &file, const Project &project)
{
    const fs::path full = fs::absolute(file).lexically_normal();
    const fs::path inside = full.lexically_relative(project.root);
    return inside.empty() || *inside.begin() == ".." ? full : inside;
}

fs::path repositoryOf(const ResultSource &source, const Project &project)
{
    return isUrl(source.location) ? mirrorOf(source.location, project.mirrors)
                                  : fs::path(source.location);
}

Importer::Importer(Database &database, const Project &project, const ImportRequest &request,
                   const Repository *sourceRepository, ImportSummary &summary, Warnings &warnings,
                   Progress &progress)
    : m_project(project), m_request(request), m_sourceRepository(sourceRepository),
      m_summary(summary), m_warnings(warnings), m_progress(progress), m_writer(database, warnings)
{
}

void Importer::import(const ResultSource &source)
{
    FileWalk files(
        source.mapping, m_project.config, [this](std::vector<Run> runs) { store(std::move(runs)); },
        m_warnings, m_progress);
    if (m_baselines.empty())
        attachBaselines(source.mapping);
    const bool isRemembered = source.isFollowed || m_request.isSync || !source.ref.empty();
    m_source = isRemembered ? std::optional(storeSource(m_writer.batch(), withFullLocation(source)))
                            : std::nullopt;
    // To import a source again, unlike a sync, asks for all that it holds.
    if (m_source && !m_request.isSync && recallRunsOf(m_writer.batch(), *m_source))
        storeCursor(m_writer.batch(), *m_source, "");
    m_hasCountedSource = m_source && (m_request.isSync || !source.ref.empty());
    m_summary.runsKnown += m_hasCountedSource ? countRunsOf(m_writer.batch(), *m_source) : 0;
    const std::size_t runsBefore = m_summary.runsAdded + m_known.size();
    const std::vector<std::string> earlierWarnings =
        m_source ? m_warnings.messages() : std::vector<std::string>();

    const auto remember = [&](const std::string &error) {
        m_summary.filesSkipped += files.skippedCount();
        m_summary.filesDamaged += files.damagedCount();
        if (!m_source)
            return;
        m_writer.flush();
        std::vector<std::string> warnings = m_warnings.messages();
        std::erase_if(warnings, [&](const std::string &warning) {
            return std::ranges::count(earlierWarnings, warning) > 0;
        });
        storeSyncOutcome(m_writer.batch(), *m_source, error, warnings);
        if (source.isFollowed
            && (m_summary.runsAdded + m_known.size() > runsBefore
                || countRunsOf(m_writer.batch(), *m_source) > 0))
            setFollowed(m_writer.batch(), *m_source, true);
    };
    try {
        read(source, files);
        remember({});
    } catch (const InputError &fault) {
        m_summary.errors.emplace_back(fault.what());
        remember(fault.what());
    } catch (const Cancelled &) {
        remember("The last import was stopped. Sync completes it.");
        finish();
        throw;
    }
}

void Importer::finish()
{
    m_writer.flush();
    m_summary.runsKnown += m_known.size();
    if (!m_skippedChecks.empty())
        m_warnings.add("checks that were skipped", skippedChecksNotice(m_skippedChecks));
    if (m_placedByDate > 0)
        m_warnings.add("runs with no commit",
                       fmt::format("Placed and labelled by date, for want of a commit: {}. Give it "
                                   "with --commit REV, or with {{commit}} in --path-pattern.",
                                   counted(m_placedByDate, "run")));
}

/// Each goes with every run of its machine.
void Importer::attachBaselines(const Mapping &mapping)
{
    for (const LabelledFile &file : m_request.baselines) {
        const auto receive = [&](std::vector<Run> runs) {
            for (Run &run : runs)
                m_baselines[run.machine].push_back(
                    {file.label, run.commit.name, std::move(run.tags), std::move(run.results)});
        };
        FileWalk(mappingOfBaseline(mapping), m_project.config, receive, m_warnings, m_progress)
            .readPath(file.path);
    }
}

void Importer::read(const ResultSource &source, FileWalk &files)
{
    try {
        if (!source.ref.empty())
            readHistory(source, files);
        else if (m_source)
            readFiles(source.location, files);
        else
            files.readPath(source.location);
    } catch (const InputError &) {
        files.finish(); // what came before the fault is kept
        throw;
    }
    files.finish();
}

std::size_t Importer::sampleStart(std::size_t count)
{
    const std::size_t start = count - std::min(count, m_request.sampleSize.value_or(count));
    m_summary.isPartial = m_summary.isPartial || start > 0;
    return start;
}

void Importer::readFiles(const fs::path &path, FileWalk &files)
{
    const FileStamps stamps = loadFileStamps(m_writer.batch(), *m_source);
    const bool isFolder = fs::is_directory(path);
    const std::vector<fs::path> all = isFolder ? listFiles(path, m_warnings) : std::vector{path};
    for (std::size_t i = sampleStart(all.size()); i < all.size(); ++i) {

        const std::string name = all[i].lexically_relative(path).string();
        const std::string stamp = stampOf(all[i]);
        if (const auto known = stamps.find(name); known != stamps.end()) {
            if (m_request.isSync && known->second == stamp)
                continue;
            dropWarnings(m_writer.batch(), *m_source, all[i].lexically_normal().string() + ":");
        }
        files.setStage({"Reading files", i, all.size()});
        if (isFolder)
            files.readAmongOthers(all[i],
                                  [file = all[i], path] { return loadInputFile(file, path); });
        else
            files.readPath(path);
        files.then(
            [this, name, stamp] { storeFileStamp(m_writer.batch(), *m_source, name, stamp); });
    }
}

void Importer::readHistory(const ResultSource &source, FileWalk &files)
{
    const std::string cursor = loadCursor(m_writer.batch(), *m_source);
    m_writer.flush(); // no lock is held while the network is waited for
    const fs::path path = repositoryOf(source, m_project);
    if (isUrl(source.location) && m_request.mayFetch)
        fetchIntoMirror(source.location, source.ref, path, m_progress);
    const auto repository = std::make_shared<const Repository>(path);
    ResultsBranch branch(*repository, source.ref);
    if (repository->isShallow())
        m_warnings.add(
            "shallow clones",
            fmt::format("{} is a shallow clone, so older versions of its files were not read.",
                        source.location));

    const auto blobs = std::make_shared<BlobReader>(*repository);
    // The cursor never passes what a fuller clone could still deliver.
    const auto isComplete = std::make_shared<std::atomic<bool>>(!repository->isShallow());
    const std::vector<std::string> commits = branch.commitsAfter(cursor);
    for (std::size_t i = sampleStart(commits.size()); i < commits.size(); ++i) {
        const GitCommit commit = repository->commit(commits[i]).value();
        const std::string built = branch.sourceCommitIn(commit.message, m_sourceRepository);
        files.setStage({"Reading results commits", i, commits.size()});
        for (const GitFile &file : repository->changedFiles(commits[i])) {
            InputFile input{fmt::format("{}:{}", shortName(commits[i]), file.path),
                            file.path,
                            {},
                            commit.commit.time,
                            commits[i],
                            built,
                            file.wasMoved};
            if (isDecisionPath(file.path)) {
                if (!storeDecisionFile(input.name, repository->blob(file.blob)))
                    *isComplete = false;
                continue;
            }
            input.readNeighbour = [repository, blobs, hash = commits[i],
                                   folder =
                                       fs::path(file.path).parent_path()](const std::string &name) {
                return blobs->readAt(hash, (folder / name).lexically_normal().string());
            };
            // It keeps the repository, since a bundle's is removed with its last user.
            files.readAmongOthers(
                file.path, [repository, blobs, isComplete, input, blob = file.blob]() mutable {
                    std::optional<std::string> bytes = blobs->read(blob, input.name);
                    if (!bytes) {
                        *isComplete = false;
                        throw InputError(input.name
                                         + ": this partial clone lacks the file. Clone without "
                                           "--filter, and import again.");
                    }
                    input.bytes = std::move(*bytes);
                    return std::move(input);
                });
        }
        files.then([this, isComplete, hash = commits[i]] {
            if (*isComplete)
                storeCursor(m_writer.batch(), *m_source, hash);
        });
    }
}

/// One that cannot be read holds the cursor back, so that a newer release reads it later.
bool Importer::storeDecisionFile(const std::string &name, std::optional<std::string> bytes)
{
    try {
        if (!bytes)
            throw InputError(name + ": this partial clone lacks the file.");
        m_summary.decisionsAdded +=
            storeDecision(m_writer.batch(), readDecision(ResultFile(name, std::move(*bytes)))) ? 1U
                                                                                               : 0U;
        return true;
    } catch (const InputError &fault) {
        m_warnings.add("damaged files", fault.what());
        ++m_summary.filesDamaged;
        ++m_summary.filesSkipped;
        return false;
    }
}

void Importer::store(std::vector<Run> runs)
{
    for (Run &run : runs) {
        if (m_request.isSync && wasForgotten(m_writer.batch(), run))
            continue;
        m_skippedChecks = joinedChecks(m_skippedChecks, skippedChecksOf(run.tags));
        const bool hasCommit = !run.commit.name.empty();
        if (const auto baselines = m_baselines.find(run.machine); baselines != m_baselines.end())
            run.baselines = baselines->second;
        const std::string undatedFile = hasCommit || run.time ? "" : run.origin.name();
        // A file that grows is known again by its path, from whichever folder it is imported.
        if (run.origin.resultsCommit.empty() && run.origin.path != "standard input")
            run.origin.path = storedPathOf(run.origin.path, m_project);
        const RunWriter::Outcome outcome = m_writer.add(std::move(run), m_source);
        // Each version of a rolling file repeats its runs, which does not make them known.
        if (outcome.isNew)
            ++m_summary.runsAdded;
        else if (!outcome.isFromSameSource || !m_hasCountedSource)
            m_known.insert(outcome.id);
        if (!outcome.isNew && !undatedFile.empty())
            m_warnings.add(
                "repeated runs with no commit",
                undatedFile
                    + " has no commit and no date, and the values of a stored run, so it is taken "
                      "for that run. If it is another, give --commit or --date.");
        m_placedByDate += outcome.isNew && !hasCommit ? 1 : 0;
    }
    m_writer.flushIfDue();
}

} // namespace benchtrail
