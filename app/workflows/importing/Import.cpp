#include "app/workflows/importing/Import.h"

#include "app/workflows/importing/Importer.h"
#include "app/workflows/importing/MainCommits.h"
#include "app/workflows/importing/Source.h"
#include "app/workflows/importing/SourceFacts.h"
#include "app/workflows/importing/SourceRepository.h"
#include "importers/git/Repository.h"
#include "model/base/Text.h"
#include "model/base/Warnings.h"
#include "model/results/Addresses.h"
#include "model/store/Rescue.h"
#include "model/store/Runs.h"

#include <fmt/format.h>

namespace benchtrail {

namespace {

std::string nothingFound(const ResultSource &source, const ImportSummary &summary)
{
    const bool isRepository = source.ref.empty() && Repository::isRoot(source.location);
    return fmt::format(
        "No results were found in {}{}; {} passed over. {}",
        source.ref.empty() ? "" : source.ref + " of ", withoutCredentials(source.location),
        counted(summary.filesSkipped, "file was", "files were"),
        isRepository ? "To read a results branch, name it with --ref."
                     : "`benchtrail import --help` lists the formats that are read.");
}

} // namespace

ImportSummary importResults(const Project &project, const ImportRequest &request,
                            Progress &progress)
{
    if (!request.mainCommits.empty()
        && !(request.sourceRepository.empty() && project.config.source.empty()))
        throw InputError("--main-commits stands in for a source repository, and one is named "
                         "already, by --source or in benchtrail.toml. Leave one of them out.");
    Warnings warnings;
    const KernelAttachments kernels(request.kernels, project.config.rules, warnings);
    Store store(project, IfMissing::Create, progress);
    followMainCommits(request.mainCommits, store, warnings);
    const std::optional<Repository> repository =
        followSource(request.sourceRepository, project, store, warnings, progress);
    const RunId lastOldRun = lastRunId(store);

    ImportSummary summary;
    Importer importer(store, project, request, kernels, repository ? &*repository : nullptr,
                      summary, warnings, progress);
    for (ResultSource source : request.sources) {
        source.mapping.commit = resolveCommitFlag(source.mapping.commit, repository);
        importer.import(source);
    }
    importer.finish();
    importer.storeKernels(store);
    keepRescueCopy(store);
    if (summary.errors.empty()
        && summary.runsAdded + summary.runsKnown + summary.decisionsAdded == 0 && !request.isSync)
        summary.errors.push_back(nothingFound(request.sources.front(), summary));

    if (repository && summary.runsAdded > 0)
        copySourceFacts(*repository, project, store, warnings, progress);
    store.refresh(project.config.rules, progress);
    if (repository)
        copySuspectFiles(*repository, store, progress);
    warnOfContradictedPins(store, lastOldRun, warnings);
    summary.order = loadOrder(store);
    summary.machines = loadMachines(store);
    if (const std::optional<std::string> branch =
            repository && summary.runsAdded > 0 && project.config.mainBranch.empty()
                ? branchWithResults(*repository, store)
                : std::nullopt)
        warnings.add(
            "source repositories",
            fmt::format("Most results are of the branch {}, and so off the main line. If "
                        "that is the main branch, set main_branch = {} in benchtrail.toml.",
                        *branch, jsonString(*branch)));
    else if (repository && summary.order != Order::Source && !summary.machines.empty()
             && !request.mayBeOffMain)
        warnings.add("source repositories",
                     fmt::format("No measured commit is on the main line of {}. Is it the right "
                                 "repository, and up to date?",
                                 repository->path().string()));
    if (!request.mainCommits.empty() && summary.order != Order::Source && !summary.machines.empty())
        warnings.add(
            "lists of commits",
            fmt::format("No measured commit is listed in {}. Is it the right list, and up to date?",
                        request.mainCommits.string()));
    if (!request.mainCommits.empty())
        warnIfListLooksReversed(request.mainCommits, store, warnings);
    summary.warnings = warnings.messages();
    return summary;
}

} // namespace benchtrail
