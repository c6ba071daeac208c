#include "app/cli/GateFlags.h"
#include "app/cli/MappingFlags.h"
#include "app/workflows/ci/Ci.h"
#include "model/base/Error.h"
#include "model/base/Text.h"
#include "model/report/TextReport.h"

#include <fmt/format.h>

#include <memory>
#include <random>

namespace benchtrail {

namespace {

constexpr std::size_t rowsInLog = 40;

/// Turns off GitHub's workflow commands for as long as it exists. The runner obeys log lines such
/// as ::error::, and a pull request could inject them through the names of its benchmarks.
class RunnerCommandsOff
{
public:
    RunnerCommandsOff(const CiJob &job, Console &console) : m_console(console)
    {
        if (job.forge != ForgeKind::GitHub)
            return;
        std::random_device dice;
        m_key = fmt::format("benchtrail-{:x}{:x}", dice(), dice());
        m_console.out() << "::stop-commands::" << m_key << '\n' << std::flush;
    }
    RunnerCommandsOff(const RunnerCommandsOff &) = delete;
    RunnerCommandsOff &operator=(const RunnerCommandsOff &) = delete;
    ~RunnerCommandsOff()
    {
        if (!m_key.empty())
            m_console.out() << "::" << m_key << "::\n";
    }

private:
    Console &m_console;
    std::string m_key;
};

std::string describe(const CiOutcome &outcome)
{
    switch (outcome.comment) {
    case CommentOutcome::NotWanted:
        break;
    case CommentOutcome::NoNews:
        return "There is no change to report, so no comment was posted.";
    case CommentOutcome::Posted:
        return "The comment was posted.";
    case CommentOutcome::Updated:
        return "The comment was updated.";
    case CommentOutcome::Outdated:
        return "The pull request has a newer commit, so the comment is left to that commit's job.";
    case CommentOutcome::LeftToFollowUp:
        return "A fork's job may not comment. The manual's page on CI shows a workflow that can.";
    case CommentOutcome::Refused:
        return "warning: The comment was not posted. " + outcome.whyRefused;
    }
    return {};
}

class CiCommand : public Command
{
public:
    Usage usage() override
    {
        Usage usage{
            "ci",
            "In a CI job: store the results of a push, or comment on a pull request",
            "On a push, the results are committed to the results branch. On a pull request, they "
            "are compared with that history, and the verdict is posted as a comment. GitHub "
            "Actions and GitLab CI are detected; elsewhere, give --branch or --pr.",
            "benchtrail ci results/ --machine mi300 --fail-on regression",
            {{"PATH", "", "The result files or folders that this job produced", &m_request.results,
              true},
             {"--target-branch", "NAME",
              "The branch that the pull request will be merged into. The default comes from the CI "
              "environment",
              &m_targetBranch},
             {"--ref", "BRANCH",
              "The git branch that stores the results. The default is the one in the config, or "
              "else benchtrail-results",
              &m_request.resultsBranch},
             {"--base", "LABEL=FILE",
              "Use the results in FILE, which this same job measured, as a baseline named LABEL, "
              "such as main=base.json. Repeatable",
              &m_baseFiles},
             goldensFlag(m_request.compare.goldens),
             {"--comment-id", "ID",
              "Identifies the comment, which later jobs with the same ID update. By default each "
              "job and machine has its own comment",
              &m_commentId},
             {"--summary", "FILE",
              "Append the Markdown report to this file. The default is GitHub's job summary",
              &m_summary},
             {"--store-pull-requests", "",
              "Store the results of pull requests too, so that rerunning the job counts as a "
              "second measurement",
              &m_request.storesPullRequests},
             {"--site", "DIR", "On a push to main, write the static web site to this folder",
              &m_siteFolder},
             {"--site-branch", "BRANCH",
              "On a push to main, push the static web site to the folder benchtrail/ of this "
              "branch",
              &m_request.siteBranch},
             {"--save", "DIR",
              "On a pull request from a fork, whose job may not comment, save the runs in this "
              "folder for a follow-up job that may",
              &m_saveFolder}}};
        m_gates.addTo(usage);
        m_mapping.addTo(usage);
        return usage;
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        fillRequest();
        m_request.usesDatabase = !files.database.empty();
        const CiJob &job = m_request.job;
        CiOutcome outcome;
        ExitCode code = ExitCode::Done;
        {
            const RunnerCommandsOff quoting(job, console);
            Warnings warnings;
            outcome = runCiJob(findProject(".", files), m_request, warnings, console);
            console.warn(warnings.messages());
            print(outcome, console);
            code = exitCodeOf(outcome, console);
        }
        if (outcome.comment == CommentOutcome::Refused && job.forge == ForgeKind::GitHub)
            console.out() << "::warning::benchtrail could not post its comment. The job's log says "
                             "why, and its summary has the verdict.\n";
        return code;
    }

private:
    /// Builds the request from the CI environment and the flags. Where both give a value, the flag
    /// wins.
    void fillRequest()
    {
        CompareRequest &compare = m_request.compare;
        compare.mapping = m_mapping.mapping();
        compare.kernels = m_mapping.kernelFiles();
        compare.against = m_gates.baselinesFor(compare);
        compare.baseFiles = parseBaseFiles(m_baseFiles);
        m_request.markdown.commentId = m_commentId;
        m_request.siteFolder = m_siteFolder;
        m_request.saveFolder = m_saveFolder;

        CiJob &job = m_request.job = ciJobFromEnvironment();
        if (!compare.mapping.branch.empty())
            job.branch = compare.mapping.branch;
        if (!m_targetBranch.empty())
            job.targetBranch = m_targetBranch;
        if (!m_summary.empty())
            job.summaryFile = m_summary;
        if (compare.mapping.pullRequest)
            job.pullRequest = compare.mapping.pullRequest;
        if (job.event == CiEvent::Unknown || job.event == CiEvent::Push)
            job.event = job.pullRequest || !job.targetBranch.empty() ? CiEvent::PullRequest
                        : job.branch.empty()                         ? job.event
                                                                     : CiEvent::Push;
        if (job.event == CiEvent::Unknown)
            throw InputError(
                "This is neither GitHub Actions nor GitLab CI, so say what was built: --branch "
                "NAME for a push, whose results are stored, or --pr N for a pull request.");
    }

    static void print(const CiOutcome &outcome, Console &console)
    {
        if (!outcome.report)
            return console.note("There is nothing to report on: the workflow did not run, or its "
                                "pull request has been closed or pushed to since.");
        console.out() << (outcome.report->isHeadEmpty
                              ? "The job produced no results. Read the log of its benchmark step.\n"
                              : reportText(*outcome.report, rowsInLog, console.colour()));
        if (outcome.published)
            console.note(
                fmt::format("{} stored on the branch {}.",
                            counted(outcome.published->runs, "new run was", "new runs were"),
                            outcome.published->branch));
        if (outcome.wasSitePublished)
            console.note("The site was written.");
        if (outcome.comment != CommentOutcome::NotWanted)
            console.note(describe(outcome));
    }

    /// The --fail-on gates apply only to pull requests, because a push has already been merged.
    ExitCode exitCodeOf(const CiOutcome &outcome, Console &console) const
    {
        const bool isPush = m_request.job.event == CiEvent::Push;
        if (outcome.report && outcome.report->isHeadEmpty)
            return isPush                 ? ExitCode::BadInput
                   : m_gates.isAnyAsked() ? ExitCode::GateTripped
                                          : ExitCode::Done;
        return outcome.report && !isPush
                   ? m_gates.judge(*outcome.report, m_request.compare, console)
                   : ExitCode::Done;
    }

    CiRequest m_request;
    std::vector<std::string> m_baseFiles;
    std::string m_targetBranch;
    std::string m_commentId;
    std::string m_summary;
    std::string m_siteFolder;
    std::string m_saveFolder;
    GateFlags m_gates;
    MappingFlags m_mapping;
};

} // namespace

std::unique_ptr<Command> makeCiCommand()
{
    return std::make_unique<CiCommand>();
}

} // namespace benchtrail
