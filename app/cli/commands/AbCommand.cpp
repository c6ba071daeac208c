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
                    "benchtrail ab main HEAD --suite unet",
                    {{"A", "REV", "The base", &m_base, true},
                     {"B", "REV", "The revision that is held against it", &m_head, true}}};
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
