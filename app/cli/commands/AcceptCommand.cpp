#include "app/cli/MappingFlags.h"
#include "app/workflows/comparing/Accept.h"
#include "model/base/Text.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

class AcceptCommand : public Command
{
public:
    Usage usage() override
    {
        Usage usage{"accept",
                    "Write a revision's values, or given ones, as goldens",
                    "benchtrail accept --set sdxl/unet:latency:mi300=278ms",
                    {{"REV", "", "A revision, or a result file or folder", &m_request.revision},
                     {"GLOB", "", "Only benchmarks that match", &m_request.glob},
                     {"--set", "BENCHMARK:METRIC:MACHINE=VALUE",
                      "Needs no database and no results; repeatable", &m_request.settings},
                     {"--reason", "TEXT", "Kept beside the value in benchtrail.goldens.toml",
                      &m_request.reason},
                     goldensFlag(m_goldens)}};
        m_mapping.addTo(usage);
        return usage;
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        if (m_request.revision.empty() == m_request.settings.empty())
            throw InputError(
                "accept takes either a revision or --set. See `benchtrail accept --help`.");
        Project project = findProject(".", files);
        project.useGoldens(m_goldens);
        m_request.mapping = m_mapping.mapping();
        Warnings warnings;
        const Acceptance acceptance = acceptGoldens(project, m_request, warnings, console);
        const std::vector<GoldenChange> &changes = acceptance.changes;

        TextTable table({{"benchmark"},
                         {"metric"},
                         {"machine"},
                         {"was", Align::Right},
                         {"is", Align::Right},
                         {"file"}});
        for (const GoldenChange &change : changes)
            table.addRow({{change.key.benchmark},
                          {change.key.metric},
                          {change.key.machine},
                          {change.before.empty() ? "new" : change.before},
                          {change.after},
                          {change.file}});
        if (changes.empty())
            console.out() << "The goldens have these values already.\n";
        else
            console.out() << table.render(console.colour())
                          << fmt::format("\n{} written. Commit the files.\n",
                                         counted(changes.size(), "golden"));
        console.warn(warnings.messages());
        return ExitCode::Done;
    }

private:
    AcceptRequest m_request;
    std::vector<std::string> m_goldens;
    MappingFlags m_mapping;
};

} // namespace

std::unique_ptr<Command> makeAcceptCommand()
{
    return std::make_unique<AcceptCommand>();
}

} // namespace benchtrail
