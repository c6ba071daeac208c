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
            "Find the commit that caused a change, by building and measuring commits",
            "Give GOOD and BAD to search between them. Give one commit to search the range of the "
            "incident at that commit, or nothing for the worst open incident. A suite, which is a "
            "[[suites]] entry in benchtrail.toml, says how to build and measure. Repeat the "
            "command to resume an interrupted search.",
            "benchtrail bisect v3.1 main --suite unet --metric dispatches",
            {{"GOOD", "REV",
              "A revision from before the change or, without BAD, the commit of an incident",
              &m_good},
             {"BAD", "REV", "A revision from after the change", &m_bad},
             {"--restart", "", "Measure everything again, instead of resuming an earlier search",
              &m_restarts}}};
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
