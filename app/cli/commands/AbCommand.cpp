#include "app/cli/commands/CollectFlags.h"

namespace benchtrail {

namespace {

class AbCommand : public Command
{
public:
    Usage usage() override
    {
        Usage usage{"ab",
                    "Build two revisions, and time them in turns until the difference is clear",
                    "Both revisions are built and measured by a suite, which is a [[suites]] entry "
                    "in benchtrail.toml. They run in alternating rounds, so that a disturbance of "
                    "the machine affects both. Your checkout is not changed.",
                    "benchtrail ab main HEAD --suite unet",
                    {{"A", "REV", "The baseline revision", &m_base, true},
                     {"B", "REV", "The revision to compare with A", &m_head, true}}};
        m_flags.addWithRangeTo(usage);
        return usage;
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        const Project project = findProject(".", files);
        RangeRequest request = m_flags.rangeRequest(project);
        request.base = m_base;
        request.head = m_head;
        m_flags.report(console, [&](Warnings &warnings) {
            return compareRevisions(project, request, warnings, console);
        });
        return ExitCode::Done;
    }

private:
    std::string m_base;
    std::string m_head;
    CollectFlags m_flags;
};

} // namespace

std::unique_ptr<Command> makeAbCommand()
{
    return std::make_unique<AbCommand>();
}

} // namespace benchtrail
