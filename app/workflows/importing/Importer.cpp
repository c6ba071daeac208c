#include "app/workflows/importing/Importer.h"

#include "app/workflows/comparing/FileSnapshot.h"
#include "app/workflows/importing/Rereading.h"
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
#include "model/store/Decisions.h"
#include "model/store/Sources.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <memory>

namespace benchtrail {

namespace fs = std::filesystem;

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

Importer::Importer(Store &store, const Project &project, const ImportRequest &request,
                   const KernelAttachments &kernels, const Repository *sourceRepository,
                   ImportSummary &summary, Warnings &warnings, Progress &progress)
    : m_project(project), m_request(request), m_kernels(kernels),
      m_sourceRepository(sourceRepository), m_summary(summary), m_warnings(warnings),
      m_progress(progress), m_writer(store, project.config.rules, warnings)
{
}

void Importer::import(const ResultSource &source)
{
    FileWalk files(
        source.mapping, m_project.config, [this](std::vector<Run> runs) { add(std::move(runs)); },
        m_warnings, m_progress);
    files.logColumnsTo(m_request.columnLog);
    if (m_baselines.empty())
        attachBaselines(source.mapping);
    if (!begin(source))
        return;
    const std::size_t addedBefore = m_summary.runsAdded;
    const std::size_t runsBefore = m_summary.runsAdded + m_knownRuns.size();
    const std::vector<std::string> earlierWarnings =
        m_terms.source ? m_warnings.messages() : std::vector<std::string>();

    const auto recordOutcome = [&](const std::string &error) {
        m_summary.filesSkipped += files.skippedCount();
        m_summary.filesDamaged += files.damagedCount();
        if (!m_terms.source)
            return;
        m_writer.flush();
        // Count the source's runs only now, because a concurrent import may have stored some.
        const std::size_t stored = countRunsOf(m_writer.batch(), *m_terms.source);
        if (m_countsWholeSource)
            m_summary.runsKnown += stored - std::min(stored, m_summary.runsAdded - addedBefore);
        if (error.empty())
            m_retired.merge(retireSources(m_terms.replacedSources, m_writer.batch()));
        std::vector<std::string> warnings = m_warnings.messages();
        std::erase_if(warnings, [&](const std::string &warning) {
            return std::ranges::count(earlierWarnings, warning) > 0;
        });
        storeSyncOutcome(m_writer.batch(), *m_terms.source, error, warnings);
        if (source.isFollowed
            && (m_summary.runsAdded + m_knownRuns.size() > runsBefore || stored > 0))
            setFollowed(m_writer.batch(), *m_terms.source, true);
    };
    try {
        read(source, files);
        recordOutcome({});
    } catch (const InputError &fault) {
        m_summary.errors.emplace_back(fault.what());
        recordOutcome(fault.what());
    } catch (const Cancelled &) {
        recordOutcome("The last import was stopped. Sync completes it.");
        finish();
        throw;
    }
}

bool Importer::begin(const ResultSource &source)
{
    const bool isSync = m_request.isSync;
    const Config &config = m_project.config;
    m_terms = {.flags = source.mapping.asFlags(),
               .formatDigests = digestOfEachFormat(config),
               .bringsBackForgotten = !isSync};
    m_countsWholeSource = isSync || !source.ref.empty();
    if (!source.isFollowed && !m_countsWholeSource)
        return true;
    Store &store = m_writer.batch();
    const SourceId id = storeSource(store, withFullLocation(source));
    if (isSync && m_retired.contains(id))
        return false;
    m_terms.source = id;
    m_terms.replacedSources = sourcesReplacedBy(source, config, isSync, store);
    storeFormatsOf(store, id, digestOfFormats(config));
    // Unlike a sync, a repeated import brings back forgotten runs, so it starts from the beginning.
    if (!isSync && hasForgottenRuns(store, id))
        storeCursor(store, id, "");
    return true;
}

void Importer::finish()
{
    m_writer.finish();
    m_summary.runsKnown += m_knownRuns.size();
    if (!m_skippedChecks.empty())
        m_warnings.add("checks that were skipped", skippedChecksNotice(m_skippedChecks));
    if (m_broughtBack > 0)
        m_warnings.add("forgotten runs",
                       fmt::format("This import brought back {} that had been forgotten. "
                                   "`benchtrail sync` leaves forgotten runs out.",
                                   counted(m_broughtBack, "run")));
    if (m_placedByDate > 0)
        m_warnings.add(
            "runs with no commit",
            fmt::format("Placed and labelled by date, because no commit is known: {}. Give it "
                        "with --commit REV, or with {{commit}} in --path-pattern.",
                        counted(m_placedByDate, "run")));
}

void Importer::storeKernels(Store &store)
{
    try {
        m_kernels.store(store, m_runsForKernels);
    } catch (const InputError &fault) {
        m_summary.errors.emplace_back(fault.what());
    }
}

/// Attaches each `--base` file to every run from the same machine.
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
        else if (m_terms.source)
            readFiles(source.location, files);
        else
            files.readPath(source.location);
    } catch (const InputError &) {
        files.finish(); // keep the runs that were read before the error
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
    const FileStamps stamps = loadFileStamps(m_writer.batch(), *m_terms.source);
    const bool isFolder = fs::is_directory(path);
    const std::vector<fs::path> all = isFolder ? listFiles(path, m_warnings) : std::vector{path};
    for (std::size_t i = sampleStart(all.size()); i < all.size(); ++i) {
        const std::string name = all[i].lexically_relative(path).string();
        const std::string stamp = stampOf(all[i]);
        if (const auto known = stamps.find(name); known != stamps.end()) {
            if (m_request.isSync && known->second == stamp)
                continue;
            dropWarnings(m_writer.batch(), *m_terms.source,
                         all[i].lexically_normal().string() + ":");
        }
        files.setStage({"Reading files", i, all.size()});
        if (isFolder)
            files.readAmongOthers(all[i],
                                  [file = all[i], path] { return loadInputFile(file, path); });
        else
            files.readPath(path);
        files.then([this, name, stamp] {
            storeFileStamp(m_writer.batch(), *m_terms.source, name, stamp);
        });
    }
}

void Importer::readHistory(const ResultSource &source, FileWalk &files)
{
    const std::string cursor = loadCursor(m_writer.batch(), *m_terms.source);
    m_writer.flush(); // release the write lock before waiting for the network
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
    // The cursor stops advancing once something is missing that a fuller clone could deliver later.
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
            // The lambda keeps `repository` alive, because a bundle's temporary repository is
            // deleted when its last owner goes.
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
                storeCursor(m_writer.batch(), *m_terms.source, hash);
        });
    }
}

/// Returns false if the file cannot be read. The cursor then stays before it, so that a newer
/// release of benchtrail can read it later.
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

void Importer::add(std::vector<Run> runs)
{
    const Origin origin = runs.front().origin;
    const bool isOnDisk = origin.resultsCommit.empty() && origin.path != standardInputName;
    // Normalise the path, so that a file is recognised from whichever folder it is imported.
    const std::string path = isOnDisk ? storedPathOf(origin.path, m_project) : origin.path;
    std::vector<Placing> placings;
    std::vector<std::string> skippedChecks;
    std::vector<RunForKernels> forKernels;
    for (Run &run : runs) {
        if (!m_kernels.empty())
            forKernels.emplace_back(run, m_project.config.rules);
        if (const auto baselines = m_baselines.find(run.machine); baselines != m_baselines.end())
            run.baselines = baselines->second;
        run.origin.path = path;
        placings.push_back(!run.commit.name.empty() ? Placing::ByCommit
                           : run.time               ? Placing::ByDate
                                                    : Placing::ByFileTime);
        skippedChecks.push_back(skippedChecksOf(run.tags));
    }
    const std::vector<RunOutcome> outcomes =
        m_writer.addFile(std::move(runs), isOnDisk ? stampOf(origin.path) : "", m_terms);
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        if (outcomes[i].type == RunOutcome::Type::LeftOut)
            continue;
        m_skippedChecks = joinedChecks(m_skippedChecks, skippedChecks[i]);
        if (!m_kernels.empty())
            m_runsForKernels.emplace(outcomes[i].id, std::move(forKernels[i]));
        count(outcomes[i], placings[i], origin);
    }
    m_writer.flushIfDue();
}

void Importer::count(const RunOutcome &outcome, Placing placing, const Origin &origin)
{
    if (outcome.type == RunOutcome::Type::Added) {
        ++m_summary.runsAdded;
        m_placedByDate += placing == Placing::ByCommit ? 0 : 1;
        m_broughtBack += outcome.isBack ? 1 : 0;
        if (outcome.isCorrection)
            m_warnings.add("corrected files",
                           origin.name()
                               + " has other values than before for the same commit and time. "
                                 "They replace the earlier ones.");
        return;
    }
    // Each version of a rolling history file repeats the earlier runs. Those repeats are not
    // counted as known here, since import() counts the source's runs as a whole.
    if (outcome.source != m_terms.source || !m_countsWholeSource)
        m_knownRuns.insert(outcome.id);
    if (placing == Placing::ByFileTime)
        m_warnings.add(
            "repeated runs with no commit",
            origin.name()
                + " has no commit and no date, and the same values as a stored run, so it is "
                  "treated as that run. If it is a different run, give --commit or --date.");
}

} // namespace benchtrail
