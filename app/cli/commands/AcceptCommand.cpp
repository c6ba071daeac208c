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
        Usage usage{
            "accept",
            "Save measured values as the new expected values (goldens)",
            "A golden is an expected value with a tolerance, checked in beside the source. Give "
            "either REV or --set, and then commit the files that changed.",
            "benchtrail accept --set sdxl/unet:latency:mi300=278ms",
            {{"REV", "",
              "Take the values from this revision's stored results, or from this result file or "
              "folder",
              &m_request.revision},
             {"GLOB", "", "Accept only the benchmarks whose names match this pattern",
              &m_request.glob},
             {"--set", "BENCHMARK:METRIC:MACHINE=VALUE",
              "Set one golden to this value, which needs no database and no results. Repeatable",
              &m_request.settings},
             {"--reason", "TEXT",
              "Why the value changed. It is saved beside the value in benchtrail.goldens.toml",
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
