#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/workflows/project/Publish.h"
#include "model/base/Text.h"
#include "model/config/Project.h"
#include "model/report/JsonWriter.h"

#include <fmt/format.h>

#include <memory>
#include <optional>
#include <string>

namespace benchtrail {

namespace {

class PublishCommand : public Command
{
public:
    Usage usage() override
    {
        return {
            "publish",
            "Push new runs and triage decisions to the team's results branch",
            "The results branch is a git branch that holds the shared history. Others fetch it "
            "with `benchtrail sync`.",
            "benchtrail publish . --ref benchtrail-results",
            {{"REPO", "",
              "The repository to push to: a URL, a bare repository, or a clone, which stands for "
              "its origin",
              &m_request.repository},
             {"--ref", "BRANCH",
              "The results branch. The default is the one in the config, or else the one used "
              "last, or else benchtrail-results",
              &m_request.branch},
             {"--machine", "GLOB",
              "Publish only the runs of the machines whose names match this pattern", &m_machines},
             {"--decisions-only", "", "Publish only the triage decisions, and no runs",
              &m_hasNoRuns},
             jsonFlag(m_isJson)}};
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        m_request.machines = m_hasNoRuns ? std::nullopt : std::optional(m_machines);
        const PublishSummary summary = publishResults(findProject(".", files), m_request, console);
        if (!summary.whyNoRuns.empty())
            console.note(summary.whyNoRuns);
        if (!m_isJson) {
            console.out() << printable(fmt::format(
                "{} and {} published to {} of {}.", counted(summary.runs, "run"),
                counted(summary.decisions, "decision"), summary.branch, summary.repository))
                          << '\n';
            return ExitCode::Done;
        }
        JsonWriter json(console.out());
        json.field("repository", summary.repository);
        json.field("branch", summary.branch);
        json.field("runs_published", summary.runs);
        json.field("decisions_published", summary.decisions);
        json.field("commit", nullIfEmpty(summary.commit));
        json.finish();
        return ExitCode::Done;
    }

private:
    PublishRequest m_request;
    std::string m_machines = "*";
    bool m_hasNoRuns = false;
    bool m_isJson = false;
};

} // namespace

std::unique_ptr<Command> makePublishCommand()
{
    return std::make_unique<PublishCommand>();
}

} // namespace benchtrail
