#include "app/workflows/collect/Collect.h"

#include "app/workflows/collect/KeptModules.h"
#include "app/workflows/collect/Recorder.h"
#include "app/workflows/importing/Source.h"
#include "collectors/revisions/Checkouts.h"
#include "collectors/suites/Launcher.h"
#include "model/store/Store.h"

#include <fmt/format.h>

namespace benchtrail {

namespace {

/// Decides which commit the results are stored under. Uncommitted changes get a label of their own,
/// so that their samples pool neither with the commit's nor with those of other changes.
void findCommit(const std::optional<Repository> &checkout, Mapping &mapping, Collection &collection,
                Progress &progress)
{
    collection.commit = resolveCommitFlag(mapping.commit, checkout);
    if (!mapping.commit.empty() || !checkout || checkout->workingTree().empty())
        return;
    collection.commit = checkout->resolve("HEAD").value_or("");
    if (collection.commit.empty())
        return;
    const std::string changes = uncommittedChanges(checkout->workingTree(), progress);
    collection.isDirty = !changes.empty();
    if (!collection.isDirty)
        return;
    mapping.tags["dirty"] = collection.commit;
    collection.commit =
        fmt::format("{}-dirty-{}", shortName(collection.commit), digestOf(changes).substr(0, 6));
    if (mapping.branch.empty() || isMainBranch(mapping.branch))
        mapping.branch = "uncommitted";
}

} // namespace

CollectionOffer offerCollections(const Project &project, const std::vector<Suite> &suites,
                                 const CollectOptions &options, Warnings &warnings,
                                 Progress &progress)
{
    // Only suites need the checkout, and finding it opens the database.
    Workplace place = workplaceOf(project, suites.empty() ? std::nullopt : findCheckout(project));
    place.commit = "{commit}";
    CollectionOffer offer;
    try {
        const Suite onThisMachine{.timeLimit = 60};
        offer.gpus = findGpus({onThisMachine, options, project.config, place, progress, warnings});
    } catch (const MachineError &error) {
        offer.whyNoGpu = error.what();
    }
    for (const Suite &suite : suites) {
        try {
            offer.suites.push_back(
                previewSuite({suite, options, project.config, place, progress, warnings}));
        } catch (const InputError &error) {
            warnings.add("suites",
                         fmt::format("The suite {} cannot be run: {}", suite.name, error.what()));
        }
    }
    return offer;
}

Collection collectResults(const Project &project, const CollectRequest &request, Warnings &warnings,
                          Progress &progress)
{
    const std::optional<Repository> checkout = findCheckout(project);
    Collection collection{.rawFolder = newRawFolder(project, request.suite.name)};
    Mapping mapping = request.mapping;
    // All runs of a collection get the same time, because the time is their label if there is no
    // commit.
    mapping.date = mapping.date.value_or(Time::now());
    findCommit(checkout, mapping, collection, progress);

    CollectJob job{request.suite, request.options, project.config,   workplaceOf(project, checkout),
                   progress,      warnings,        request.onReading};
    job.place.raw = collection.rawFolder;
    const KeptModules modules(job.place.raw);
    job.place.scratch = modules.folder();
    job.place.commit = collection.isDirty ? mapping.tags["dirty"] : collection.commit;
    if (!request.folder.empty())
        job.place.folder = request.folder;
    mapping.tags.merge(readPins(job));

    Recorder recorder(project, checkout, mapping, warnings, progress);
    recorder.hasSeveralGpus = request.options.usesEveryGpu;
    const auto receive = [&](Run run) {
        recorder.store(collection.commit, run);
        for (const Result &result : run.results)
            request.onReading(collection.readings.emplace_back(readingOf(run, result)));
    };
    const std::unique_ptr<Collector> collector = makeCollector(job);
    collector->compile(receive);
    if (!request.options.isCompileOnly)
        collector->time(receive);
    if (collection.readings.empty())
        throw InputError(fmt::format(
            "The suite {} measured nothing. {}`benchtrail collect --list` shows what it runs.",
            request.suite.name,
            request.options.isCompileOnly && request.suite.targets.empty()
                ? "Compiling needs --target. "
                : ""));
    recorder.finish();
    std::vector<KernelFile> kernels = request.kernels;
    for (const std::string &binary : request.suite.binaries)
        kernels.push_back({{}, job.place.pathOf(binary)});
    recorder.attachKernels(kernels);
    return collection;
}

} // namespace benchtrail
