#include "app/cli/commands/CollectFlags.h"

#include <fmt/format.h>

namespace benchtrail {

namespace {

class BisectCommand : public Command
{
public:
    Usage usage() override
    {
        Usage usage{
            "bisect",
            "Find the commit behind an incident, or between two revisions",
            "benchtrail bisect v3.1 main --suite unet --metric dispatches",
            {{"GOOD", "REV",
              "The older end. Alone, a commit of an incident; with none, the worst open one",
              &m_good},
             {"BAD", "REV", "The newer end", &m_bad},
             {"--restart", "", "Measure everything again, instead of resuming", &m_restarts}}};
        m_flags.addWithRangeTo(usage);
        return usage;
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        const Project project = findProject(".", files);
        RangeRequest request = m_flags.rangeRequest(project);
        request.base = m_good;
        request.head = m_bad;
        request.restarts = m_restarts;
        if (m_bad.empty()) {
            aimAtIncident(project, m_good, request, console);
            console.note(fmt::format("Bisecting {} of {} in {}..{}", request.rules.metric,
                                     request.collect.options.only.front(), shortName(request.base),
                                     shortName(request.head)));
        }
        m_flags.report(console, [&](Warnings &warnings) {
            return bisectRevisions(project, request, warnings, console);
        });
        return ExitCode::Done;
    }

private:
    std::string m_good;
    std::string m_bad;
    bool m_restarts = false;
    CollectFlags m_flags;
};

} // namespace

std::unique_ptr<Command> makeBisectCommand()
{
    return std::make_unique<BisectCommand>();
}

} // namespace benchtrail
