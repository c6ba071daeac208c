#include "app/workflows/project/Publish.h"

#include "app/workflows/importing/Source.h"
#include "importers/git/Pushing.h"
#include "importers/git/Remote.h"
#include "importers/git/Repository.h"
#include "importers/git/Writing.h"
#include "model/base/Error.h"
#include "model/base/Process.h"
#include "model/base/Spelling.h"
#include "model/base/Text.h"
#include "model/base/Time.h"
#include "model/report/PublishedJson.h"
#include "model/results/Addresses.h"
#include "model/results/Commit.h"
#include "model/results/ResultSource.h"
#include "model/store/Decisions.h"
#include "model/store/Rescue.h"
#include "model/store/RunWriter.h"
#include "model/store/Runs.h"
#include "model/store/Sources.h"
#include "model/store/Tallies.h"
#include "model/triage/Decision.h"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <random>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t bytesInCommit = 64UL << 20U;
constexpr const char *readme =
    "Benchmark runs and triage decisions, one file each, written by `benchtrail publish`.\n"
    "Files are only ever added. `benchtrail import REPOSITORY --ref BRANCH` reads them.\n";

/// The local repository to which new commits are written, and the remote that they are pushed to.
struct Route
{
    fs::path local;
    std::string remote;
};

/// A clone pushes to its own origin, because CI keeps its credentials in the clone; only git
/// objects are written there. Any other location is reached through a local mirror.
Route routeTo(const std::string &location, const Project &project)
{
    if (!isUrl(location)) {
        const Repository repository(location);
        if (!repository.workingTree().empty() && !repository.remoteUrl("origin").empty())
            return {repository.workingTree(), "origin"};
    }
    const fs::path mirror = mirrorOf(location, project.mirrors);
    if (!Repository::isRoot(mirror)) {
        // Create the mirror under another name and rename it, so that neither a kill nor a
        // concurrent process leaves a half-made mirror.
        const fs::path fresh = fmt::format("{}.{}", mirror.string(), std::random_device()());
        Repository::create(fresh, "main");
        std::error_code lostRace;
        fs::rename(fresh, mirror, lostRace);
        fs::remove_all(fresh, lostRace);
    }
    return {mirror, location};
}

class Publisher
{
public:
    Publisher(Store &store, const Project &project, const PublishRequest &request,
              Progress &progress)
        : m_store(store), m_request(request), m_progress(progress),
          m_route(routeTo(request.repository, project)), m_repository(m_route.local),
          m_author(currentUser(project))
    {
    }

    PublishSummary run()
    {
        PublishSummary summary;
        try {
            pushOnto(
                m_repository, m_route.remote, m_request.branch,
                [&](const std::string &tip) {
                    summary = commitWhatIsLacking(tip);
                    return summary.commit;
                },
                m_progress);
        } catch (const RemoteError &error) {
            throw RemoteError(fmt::format("Nothing was published to {}, and nothing is lost: the "
                                          "next `benchtrail publish` sends it. {}",
                                          withoutCredentials(m_request.repository), error.what()));
        }
        return summary;
    }

private:
    /// Returns the run digests and decision UUIDs that the branch has, taken from the ends of its
    /// file names.
    std::set<std::string> namesOn(const std::string &tip) const
    {
        std::set<std::string> names;
        for (const char *folder : {"runs", "decisions"}) {
            const std::optional<Repository::Entry> entry =
                tip.empty() ? std::nullopt : m_repository.entry(tip, folder);
            for (const GitFile &file : entry && entry->type == Repository::Entry::Type::Folder
                                           ? m_repository.filesIn(entry->hash, "")
                                           : std::vector<GitFile>()) {
                const std::string name = file.path.substr(file.path.rfind('_') + 1);
                names.insert(name.substr(0, name.find('.')));
            }
        }
        return names;
    }

    PublishSummary commitWhatIsLacking(const std::string &tip)
    {
        const std::set<std::string> present = namesOn(tip);
        const Time now = Time::now();
        PublishSummary summary{m_request.repository, m_request.branch};
        NewCommit commit{.message = "Publish results\n",
                         .author = m_author,
                         .email = "benchtrail@localhost",
                         .time = now};
        if (tip.empty())
            commit.files["README.md"] = readme;
        std::size_t bytes = 0;
        const auto flush = [&] {
            if (const std::string &parent = summary.commit.empty() ? tip : summary.commit;
                !parent.empty())
                commit.parents = {parent};
            summary.commit = writeCommit(m_repository, commit);
            commit.files.clear();
            bytes = 0;
        };
        const std::vector<RunName> runs =
            m_request.machines ? loadRunNames(m_store) : std::vector<RunName>();
        for (const RunName &run : runs) {
            if (present.contains(run.digest) || !matchesGlob(*m_request.machines, run.machine))
                continue;
            m_progress.advance("Writing runs", static_cast<std::size_t>(&run - runs.data()),
                               runs.size());
            // The sequence number preserves the order of runs that have no date.
            bytes +=
                (commit.files[fmt::format("runs/{}/{:07}_{}.json", isoDate(now), summary.runs++,
                                          run.digest)] = publishedJson(loadRun(m_store, run.id)))
                    .size();
            if (bytes > bytesInCommit)
                flush();
        }
        for (const Decision &decision : loadDecisions(m_store)) {
            if (present.contains(decision.uuid))
                continue;
            commit.files[fmt::format("decisions/{}_{}.decision.json", isoDate(decision.time),
                                     decision.uuid)] = publishedJson(decision);
            ++summary.decisions;
        }
        if (summary.runs + summary.decisions > 0 && !commit.files.empty())
            flush();
        return summary;
    }

    Store &m_store;
    const PublishRequest &m_request;
    Progress &m_progress;
    Route m_route;
    Repository m_repository;
    std::string m_author;
};

PublishRequest withDefaults(PublishRequest request, const Project &project, Store &store)
{
    const ResultSource known = project.config.team.value_or(
        loadTeamBranch(store).value_or(ResultSource{sourcePathOf(project, store)}));
    if (request.repository.empty())
        request.repository = known.location;
    if (request.branch.empty())
        request.branch = known.ref.empty() ? defaultResultsBranch : known.ref;
    if (request.repository.empty())
        throw InputError(
            "Say where to publish: `benchtrail publish REPO`, or [team] in benchtrail.toml.");
    if (!isUrl(request.repository))
        request.repository = fs::weakly_canonical(fs::absolute(request.repository));
    if (!isUrl(request.repository) && !fs::exists(request.repository))
        throw MachineError(
            request.repository
            + " cannot be reached. Nothing is lost: the next `benchtrail publish` sends it.");
    checkBranchName(request.branch);
    if (isMainBranch(request.branch) && !isUrl(request.repository)
        && request.repository == sourcePathOf(project, store))
        throw InputError(fmt::format(
            "{} is the source's own main line. Name a branch for the results with --ref.",
            request.branch));
    return request;
}

} // namespace

PublishSummary publishResults(const Project &project, const PublishRequest &request,
                              Progress &progress)
{
    Store store(project, IfMissing::Fail, progress);
    store.refresh(project.config.rules, progress);
    const PublishRequest full = withDefaults(request, project, store);
    PublishSummary summary = Publisher(store, project, full, progress).run();
    summary.repository = withoutCredentials(summary.repository);
    std::vector<std::string> machines;
    for (const MachineSummary &machine : loadMachines(store))
        machines.push_back(machine.machine);
    if (request.machines && std::ranges::none_of(machines, [&](const std::string &machine) {
            return matchesGlob(*request.machines, machine);
        }))
        summary.whyNoRuns =
            machines.empty()
                ? "There are no results yet. Run `benchtrail import PATH`."
                : fmt::format("No machine matches {}.{} `benchtrail series` lists them.",
                              *request.machines, didYouMean(*request.machines, machines));
    if (!project.config.team) {
        Store::Writing writing(store);
        const ResultSource branch{summary.repository, summary.branch};
        storeTeamBranch(store, branch);
        setFollowed(store, storeSource(store, branch), true);
        writing.commit();
        keepRescueCopy(store);
    }
    return summary;
}

bool hasTeam(const Project &project, Store &store)
{
    return project.config.team || loadTeamBranch(store);
}

std::string currentUser(const Project &project)
{
    Progress progress;
    std::string name;
    try {
        name = trimmed(runGit(project.root, {"config", "user.name"}, {}, progress).out);
    } catch (const MachineError &) {
        name.clear(); // recording a decision must work without git
    }
    const char *login = std::getenv("USER");
    return !name.empty() ? name : login && *login ? login : "unknown";
}

} // namespace benchtrail
