#include "app/workflows/ci/Ci.h"

#include "app/workflows/ci/CiCheckout.h"
#include "app/workflows/ci/SiteBranch.h"
#include "app/workflows/importing/Rereading.h"
#include "app/workflows/importing/Sync.h"
#include "app/workflows/project/Site.h"
#include "importers/forge/Forge.h"
#include "importers/git/Pushing.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/report/PublishedJson.h"
#include "model/results/Addresses.h"
#include "model/store/Runs.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

bool isLaidOutByMachine(const Mapping &mapping)
{
    return contains(mapping.pathPattern, "{machine}");
}

/// Derives the machine name and the comment id from the job and its matrix values, unless they were
/// given. Otherwise jobs would pool their results and overwrite each other's comments.
void nameAfterMatrix(CiRequest &request)
{
    Mapping &mapping = request.compare.mapping;
    const std::string &label = request.job.matrixLabel;
    if (mapping.machine.empty() && mapping.machineFromTag.empty() && !isLaidOutByMachine(mapping))
        mapping.machine = label;
    constexpr std::size_t longestId = 80;
    std::string &id = request.markdown.commentId;
    if (!id.empty())
        return;
    std::vector<std::string> parts = {request.job.name, label,
                                      mapping.machine == label ? "" : mapping.machine};
    std::erase(parts, "");
    id = parts.empty() ? MarkdownOptions().commentId : joined(parts, "/");
    if (id.size() > longestId)
        id = digestOf(id);
}

/// One run of `benchtrail ci`. run() lists the steps in order.
class CiRun
{
public:
    CiRun(const Project &project, CiRequest request, Warnings &warnings, Progress &progress)
        : m_project(project), m_request(std::move(request)), m_job(m_request.job),
          m_warnings(warnings), m_progress(progress),
          m_checkout(project.config.source.empty() ? project.root : project.config.source, m_job,
                     progress),
          m_keptDatabase(project.databaseFile)
    {
        nameAfterMatrix(m_request);
        dropMissing(m_request.compare.kernels);
        dropMissing(m_request.compare.baseFiles);
        m_request.markdown.jobAddress = isWebAddress(m_job.webAddress) ? m_job.webAddress : "";
        // The job uses a temporary database, so that only its own runs are published and a fork's
        // runs are never kept.
        m_project.databaseFile = m_scratch.path() / "results.db";
        m_project.mirrors = m_scratch.path() / "mirrors";
    }

    CiOutcome run()
    {
        if (m_job.event == CiEvent::NothingRan || !findPullRequest())
            return {};
        fetchHistory();
        const std::string commit = builtCommit();
        const std::set<std::string> machines = importOwnResults(commit);
        const bool isStored = m_job.event == CiEvent::Push
                              || (m_job.event == CiEvent::PullRequest
                                  && m_request.storesPullRequests && !m_job.isFork);
        if (!machines.empty() && isStored)
            publish();
        if (!machines.empty() && m_job.isFork && !m_job.isFollowUp && !m_request.saveFolder.empty())
            saveRuns();

        m_outcome.report = machines.empty() ? Report{.headCommit = commit, .isHeadEmpty = true}
                                            : compare(commit, machines);
        m_outcome.report->rerunNeedsJobFiles = true;
        m_outcome.markdown = reportMarkdown(*m_outcome.report, m_request.markdown);
        if (!m_job.summaryFile.empty())
            appendToFile(m_job.summaryFile, m_outcome.markdown);
        comment();
        if (!machines.empty() && m_job.event == CiEvent::Push && m_job.branch == m_mainBranch)
            publishSite();
        return std::move(m_outcome);
    }

private:
    /// Drops the files that do not exist, with a warning. The job goes on to report what was
    /// measured, because stopping would leave an outdated comment on the pull request.
    template <typename File>
    void dropMissing(std::vector<File> &files)
    {
        std::erase_if(files, [this](const File &file) {
            const bool isMissing = !fs::exists(file.path);
            if (isMissing)
                m_warnings.add("missing files",
                               file.path.string() + " does not exist, and is left out.");
            return isMissing;
        });
    }

    /// In a follow-up job, looks up the pull request that the fork's job ran for. Returns false if
    /// that pull request has since been closed or pushed to.
    bool findPullRequest()
    {
        if (!m_job.isFollowUp || m_job.event != CiEvent::PullRequest)
            return true;
        const std::optional<PullRequestState> pull = Forge(m_job, m_progress).findPullRequest();
        if (pull) {
            m_job.pullRequest = pull->number;
            m_job.targetBranch = pull->targetBranch;
        }
        return pull.has_value();
    }

    /// Fetches the main, target and results branches, and adjusts the config to read from them.
    void fetchHistory()
    {
        Config &config = m_project.config;
        config.source = fs::weakly_canonical(m_checkout.repository().workingTree());
        m_mainBranch =
            config.mainBranch.empty() ? m_job.defaultBranch : withoutOrigin(config.mainBranch);
        if (!config.team)
            config.team = ResultSource{config.source, defaultResultsBranch};
        if (!m_request.resultsBranch.empty())
            config.team->ref = m_request.resultsBranch;
        if (std::ranges::none_of(config.results, [&](const ResultSource &source) {
                return isSameSource(source, *config.team);
            }))
            config.results.push_back(*config.team);

        const auto isBranchHere = [&](const ResultSource &source) {
            std::error_code missing;
            return !source.ref.empty() && fs::equivalent(source.location, config.source, missing);
        };
        std::set<std::string> branches =
            m_mainBranch.empty() ? std::set<std::string>{"main", "master"} : std::set{m_mainBranch};
        // A push to a release branch is compared with the push before it.
        if (m_job.event == CiEvent::Push)
            m_job.targetBranch = m_job.branch;
        if (!m_job.targetBranch.empty())
            branches.insert(m_job.targetBranch);
        std::set<std::string> resultsBranches;
        for (const ResultSource &source : config.results) {
            if (isBranchHere(source))
                resultsBranches.insert(withoutOrigin(source.ref));
        }
        m_checkout.fetch(branches, CiCheckout::Files::AsCloned);
        m_checkout.fetch(resultsBranches, CiCheckout::Files::All);
        if (m_mainBranch.empty())
            m_mainBranch = m_checkout.hasBranch("main") ? "main" : "master";
        // Use origin's branch, because the local branch of that name may be behind.
        config.mainBranch = "origin/" + m_mainBranch;
        m_checkout.refuseForkCheckout(m_mainBranch);
        for (const std::string &branch : {config.team->ref, m_request.siteBranch}) {
            if (branch == m_mainBranch)
                throw InputError(
                    branch
                    + " is the main branch. Name a different branch for the results or the site.");
        }
        // A results folder in the config may be the one that holds this job's own results. Syncing
        // it would import them again, without their commit.
        std::erase_if(config.results, [&](const ResultSource &source) {
            return source.ref.empty()
                   && std::ranges::any_of(m_request.results, [&](const std::string &own) {
                          std::error_code missing;
                          return fs::equivalent(own, source.location, missing);
                      });
        });
    }

    std::string builtCommit()
    {
        const Mapping &mapping = m_request.compare.mapping;
        if (!mapping.commit.empty())
            return m_checkout.repository().resolve(mapping.commit).value_or(mapping.commit);
        std::string stated;
        try {
            Warnings repeatedByImport;
            if (m_job.event == CiEvent::PullRequest)
                stated = readSnapshot(m_request.results.front(), mapping, m_project.config,
                                      repeatedByImport, m_progress)
                             .commit.name;
        } catch (const InputError &) {
            stated.clear(); // the import says what is wrong with the file
        }
        return m_checkout.builtCommit(stated);
    }

    /// Adds the import's errors and warnings to the job's warnings, each message once.
    void forwardWarnings(const ImportSummary &summary)
    {
        constexpr std::size_t mostMessages = 100;
        for (const auto *messages : {&summary.errors, &summary.warnings}) {
            for (const std::string &message : *messages) {
                if (m_forwarded.insert(message).second)
                    m_warnings.add("warnings of the import", message, mostMessages);
            }
        }
    }

    /// Returns the machines that have results.
    std::set<std::string> importOwnResults(const std::string &commit)
    {
        Mapping mapping = m_request.compare.mapping;
        mapping.commit = commit;
        mapping.branch = m_job.branch;
        mapping.pullRequest = m_job.pullRequest;
        ImportRequest request{.baselines = m_request.compare.baseFiles,
                              .kernels = m_request.compare.kernels,
                              .mayBeOffMain = true};
        for (const std::string &path : m_request.results) {
            if (fs::exists(path))
                request.sources.push_back({path, {}, mapping});
            else
                m_warnings.add("missing results",
                               path + " does not exist. Did the benchmarks run?");
        }
        if (request.sources.empty())
            return {};
        const ImportSummary summary = importResults(m_project, request, m_progress);
        forwardWarnings(summary);
        std::set<std::string> machines;
        for (const MachineSummary &machine : summary.machines)
            machines.insert(machine.machine);
        return machines;
    }

    void publish()
    {
        try {
            m_outcome.published = publishResults(m_project, {}, m_progress);
        } catch (const RemoteError &error) {
            throw RemoteError(fmt::format(
                "The results were not stored; run the job again once it may push.{} {}",
                m_job.forge == ForgeKind::GitHub ? " It needs the permission `contents: write`."
                                                 : "",
                error.what()));
        }
    }

    /// Writes a fork's runs to files, which the action uploads for the follow-up job.
    void saveRuns()
    {
        Store store(m_project, IfMissing::Fail);
        fs::create_directories(m_request.saveFolder);
        std::string digests;
        for (const RunName &run : loadRunNames(store)) {
            writeFile(m_request.saveFolder / (run.digest + ".json"),
                      publishedJson(loadRun(store, run.id)));
            digests += run.digest;
        }
        m_outcome.savedName =
            "benchtrail-" + digestOf(digests + m_request.markdown.commentId).substr(0, 16);
        if (!m_job.outputFile.empty())
            appendToFile(m_job.outputFile, fmt::format("saved={}\n", m_outcome.savedName));
    }

    void syncHistory(const std::string &commit)
    {
        if (m_outcome.published)
            m_checkout.fetch({m_outcome.published->branch}, CiCheckout::Files::All);
        Project synced = m_project;
        if (m_request.usesDatabase)
            synced.databaseFile = m_keptDatabase;
        const ImportSummary summary = syncResults(synced, Fetch::ResultsOnly, m_progress);
        // Fail here, so that an unreadable history is not mistaken for an empty one.
        if (!summary.errors.empty())
            throw InputError("The history could not be read. " + summary.errors.front());
        forwardWarnings(summary);
        if (m_request.usesDatabase) {
            m_project.databaseFile = m_scratch.path() / "with-history.db";
            copyStore(synced, m_project.databaseFile);
            importOwnResults(commit);
        }
    }

    Report compare(const std::string &commit, const std::set<std::string> &machines)
    {
        syncHistory(commit);
        const CompareRequest &asked = m_request.compare;
        return compareResults(
            m_project,
            {.head = commit,
             .against = asked.against,
             .goldens = asked.goldens,
             .targetBranch = m_job.event == CiEvent::Push && !m_checkout.hasBranch(m_job.branch)
                                 ? ""
                                 : m_job.targetBranch,
             .jobMachines = machines,
             .isWholeMatrix = m_job.isFollowUp || isLaidOutByMachine(asked.mapping)},
            m_warnings, m_progress);
    }

    /// If the forge refuses the comment, the job still writes its summary and applies its gate.
    void comment()
    {
        try {
            m_outcome.comment = commentOn(m_job, *m_outcome.report, m_request.markdown, m_progress);
        } catch (const Cancelled &) {
            throw;
        } catch (const Error &error) {
            m_outcome.comment = CommentOutcome::Refused;
            m_outcome.whyRefused = error.what();
        }
    }

    void publishSite()
    {
        if (!m_request.siteBranch.empty())
            pushSite(m_project, m_checkout.repository(), m_request.siteBranch, m_progress);
        if (!m_request.siteFolder.empty())
            writeSite(m_project, m_request.siteFolder, m_progress);
        m_outcome.wasSitePublished = !m_request.siteBranch.empty() || !m_request.siteFolder.empty();
    }

    ScratchFolder m_scratch;
    Project m_project;
    CiRequest m_request;
    CiJob &m_job;
    Warnings &m_warnings;
    Progress &m_progress;
    CiCheckout m_checkout;
    fs::path m_keptDatabase;
    std::string m_mainBranch;
    std::set<std::string> m_forwarded;
    CiOutcome m_outcome;
};

} // namespace

CiOutcome runCiJob(const Project &project, CiRequest request, Warnings &warnings,
                   Progress &progress)
{
    return CiRun(project, std::move(request), warnings, progress).run();
}

} // namespace benchtrail
