#include "app/workflows/collect/Collect.h"
#include "app/workflows/collect/Recorder.h"
#include "app/workflows/triage/Browse.h"
#include "collectors/revisions/Bisecting.h"
#include "collectors/revisions/PinMoves.h"
#include "model/base/Text.h"
#include "model/store/Commits.h"
#include "model/store/Store.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

std::optional<Repository> requireCheckout(const Project &project)
{
    std::optional<Repository> checkout = findCheckout(project);
    if (!checkout)
        throw InputError("There is no repository to build from. Set `source` in the config.");
    return checkout;
}

/// The two builds that `ab` and `bisect` compare, and the recorder that stores their runs. Their
/// folders stay on disk, so that the next build is incremental.
struct BuildPair
{
    BuildPair(const Project &project, const RangeRequest &request, Warnings &warnings,
              Progress &progress)
        : checkout(requireCheckout(project)), ends{commitAt(request.base), commitAt(request.head)},
          source(checkout->workingTree().empty() ? fs::absolute(checkout->path())
                                                 : fs::canonical(checkout->workingTree())),
          folder(fs::absolute(project.databaseFile).parent_path() / "work"
                 / fmt::format("{}-{}", slugOf(request.collect.suite.name),
                               digestOf(source.native()).substr(0, 6))),
          recorder(project, checkout, request.collect.mapping, warnings, progress),
          job{request.collect.suite,
              request.collect.options,
              project.config,
              placeFor(project, request.collect.suite),
              progress,
              warnings,
              request.collect.onReading},
          base(job, source, folder / "a", store()), head(job, source, folder / "b", store())
    {
    }

    Commit commitAt(const std::string &revision) const
    {
        const std::optional<std::string> hash = checkout->resolve(revision);
        const std::optional<GitCommit> commit = hash ? checkout->commit(*hash) : std::nullopt;
        if (!commit)
            throw InputError(
                fmt::format("{} is not a commit of {}.", revision, checkout->path().string()));
        return commit->commit;
    }

    Workplace placeFor(const Project &project, const Suite &suite) const
    {
        Workplace place = workplaceOf(project, checkout);
        place.raw = newRawFolder(project, suite.name);
        return place;
    }

    RunStore store()
    {
        // A build with an overridden pin is not a build of its commit, so it is not stored.
        return [this](const TreeState &state, Run &run) {
            if (state.submodules.empty())
                recorder.store(state.commit, run);
            else
                recorder.nameMachine(run);
        };
    }

    std::optional<Repository> checkout;
    AbResult ends;
    fs::path source;
    fs::path folder;
    Recorder recorder;
    CollectJob job;
    Build base;
    Build head;
};

/// The revision's position on the main line, even if it was never measured.
std::optional<std::int64_t> positionOf(Store &store, const std::string &revision)
{
    const std::optional<Commit> commit = findCommit(store, revision);
    if (!commit)
        return std::nullopt;
    const std::optional<Fork> fork = loadFork(store, commit->id);
    return fork && fork->isOnChain ? fork->index : commit->position;
}

/// The good and the bad end of an incident. Findings on local machines are ignored: a bisection's
/// own runs would narrow the range, and repeating the command would then start a new bisection
/// instead of resuming.
std::pair<Commit, Commit> endsOf(const Incident &incident, const Overview &overview)
{
    const Commit *good = nullptr;
    const Commit *bad = nullptr;
    for (const std::size_t index : incident.placedFindings()) {
        const Finding &finding = overview.agenda.findings[index];
        if (finding.key.machine.starts_with("local/") || finding.type == FindingType::Golden)
            continue;
        const Commit &before = overview.catalog.timeline.at(finding.previousCommit);
        const Commit &after = overview.catalog.timeline.at(finding.commit);
        good = good && good->position > before.position ? good : &before;
        bad = bad && bad->position < after.position ? bad : &after;
    }
    if (good && good->position < bad->position && !incident.isDrift)
        return {*good, *bad};
    return {overview.catalog.timeline.at(incident.previousCommit),
            overview.catalog.timeline.at(incident.commit)};
}

std::string targetOfSeries(const Catalog &catalog, const SeriesKey &key)
{
    const auto series = std::ranges::find(catalog.series, key, &Series::key);
    if (series != catalog.series.end() && !series->target.empty())
        return series->target;
    return isTarget(key.machine) ? key.machine : targetOfCard(key.machine);
}

/// The good end, then the first parents that lead to the bad one.
std::vector<std::string> commitsBetween(const BuildPair &builds, Progress &progress)
{
    const std::string &good = builds.ends.base.name;
    const std::string &bad = builds.ends.head.name;
    if (good == bad || !builds.checkout->isAncestor(good, bad))
        throw InputError(fmt::format("{} is not an ancestor of {}. Give the older commit first.",
                                     shortName(good), shortName(bad)));
    std::vector<std::string> commits = commitsAfter(builds.source, good, bad, progress);
    commits.insert(commits.begin(), good);
    return commits;
}

} // namespace

AbResult compareRevisions(const Project &project, const RangeRequest &request, Warnings &warnings,
                          Progress &progress)
{
    BuildPair builds(project, request, warnings, progress);
    AbResult result = builds.ends;
    compareBuilds(builds.base, builds.head, builds.job, request.rules, result);
    builds.recorder.finish();
    return result;
}

Bisection bisectRevisions(const Project &project, const RangeRequest &request, Warnings &warnings,
                          Progress &progress)
{
    BuildPair builds(project, request, warnings, progress);
    const std::vector<std::string> commits = commitsBetween(builds, progress);
    // The journal is named after all that decides the answer, so only the same bisection resumes
    // it.
    const std::string question = fmt::format(
        "{} {} {} {} {} {} {} {} {} {} {}", commits.front(), commits.back(),
        joined(request.collect.options.only, " "),
        request.rules.metric + (request.rules.isMetricOfIncident ? "?" : ""),
        request.rules.threshold.value_or(-1), request.collect.suite.gpu.value_or(0),
        joined(previewSuite(builds.job).commands, " "), joined(request.collect.suite.targets, ","),
        joined(request.collect.suite.binaries, ","), request.collect.options.isCompileOnly,
        request.collect.options.isSmall);
    const fs::path file =
        builds.folder / fmt::format("bisect-{}.json", digestOf(question).substr(0, 12));
    if (request.restarts)
        fs::remove(file);
    Journal journal(file);

    Bisection bisection =
        bisectBuilds(builds.base, builds.head, commits, builds.job, request.rules, journal);
    bisection.ends.base = builds.ends.base;
    bisection.ends.head = builds.ends.head;
    for (Commit &culprit : bisection.culprits)
        culprit = builds.commitAt(culprit.name);
    builds.recorder.finish();
    return bisection;
}

void aimAtIncident(const Project &project, const std::string &revision, RangeRequest &request,
                   Progress &progress)
{
    Store store = openResults(project, progress);
    const Overview overview = loadOverview(store, project);
    const std::optional<std::int64_t> suspect =
        revision.empty() ? std::nullopt : positionOf(store, revision);
    for (const Incident &incident : overview.agenda.incidents) {
        const auto [good, bad] = endsOf(incident, overview);
        if (revision.empty() ? !incident.isOpen()
                             : !suspect || suspect <= good.position || suspect > bad.position)
            continue;
        for (const std::size_t index : incident.findings) {
            const SeriesKey &key = overview.agenda.findings[index].key;
            if (!request.collect.options.admits(key.benchmark)
                || !matchesGlob(request.rules.metric, key.metric))
                continue;
            request.base = good.name;
            request.head = bad.name;
            request.collect.options.only = {key.benchmark};
            request.rules.isMetricOfIncident =
                request.rules.metric == "*"
                && overview.agenda.findings[index].direction == Direction::Regression;
            request.rules.metric = key.metric;
            // Given a target, the suite can compile without asking a GPU what it is.
            Suite &suite = request.collect.suite;
            const std::string target = targetOfSeries(overview.catalog, key);
            if (suite.targets.empty() && target.starts_with("gfx") && suite.iree.tests.empty()
                && !suite.iree.device.starts_with("local"))
                suite.targets = {target};
            return;
        }
    }
    throw InputError(fmt::format("No {} matches. Give the two ends: benchtrail bisect GOOD BAD.",
                                 revision.empty() ? "open incident" : "incident at " + revision));
}

} // namespace benchtrail
