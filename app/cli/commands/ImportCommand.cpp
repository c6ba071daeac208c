#include "app/cli/MappingFlags.h"
#include "app/workflows/Import.h"
#include "model/Text.h"
#include "model/report/JsonWriter.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

void printJson(const ImportSummary &summary, std::ostream &out)
{
    JsonWriter json(out);
    const auto texts = [&](std::string_view key, const std::vector<std::string> &messages) {
        json.list(key, [&] {
            for (const std::string &message : messages)
                json.entry(message);
        });
    };
    json.field("runs_added", summary.runsAdded);
    json.field("runs_known", summary.runsKnown);
    json.field("files_skipped", summary.filesSkipped);
    json.field("files_damaged", summary.filesDamaged);
    json.field("order", nameOf(summary.order));
    texts("warnings", summary.warnings);
    texts("errors", summary.errors);
    json.list("machines", [&] {
        for (const MachineSummary &machine : summary.machines) {
            json.entry([&] {
                json.field("machine", machine.machine);
                json.field("runs", machine.runCount);
                json.field("runs_off_main", machine.runsOffMain);
            });
        }
    });
    json.finish();
}

void printText(const ImportSummary &summary, Console &console)
{
    const auto number = [](std::size_t count) {
        return withThousands(static_cast<long long>(count));
    };
    TextTable table(
        {{"machine"}, {"runs stored", Align::Right}, {"off the main line", Align::Right}});
    for (const MachineSummary &machine : summary.machines)
        table.addRow({{machine.machine},
                      {number(machine.runCount)},
                      {machine.runsOffMain > 0 ? number(machine.runsOffMain) : ""}});
    console.out() << fmt::format(
        "{} added, {} already known; {} passed over{}.\n\n{}\n{}\n",
        counted(summary.runsAdded, "run"), number(summary.runsKnown),
        counted(summary.filesSkipped, "file"),
        summary.filesDamaged > 0 ? fmt::format(" ({} damaged)", number(summary.filesDamaged)) : "",
        table.render(console.colour()), describe(summary.order));
}

class ImportCommand : public Command
{
public:
    Usage usage() override
    {
        Usage usage{
            "import",
            "Store result files, folders or a results branch",
            "benchtrail import ../results --ref gh-pages --source .",
            {{"PATH", "", "Files or folders; - is standard input", &m_paths, true},
             {"--ref", "REF",
              "PATH is a git repository or bundle: read every version of every file on REF",
              &m_ref},
             {"--source", "REPO",
              "The repository that was built, for order, subjects, authors and tags", &m_source},
             {"--base", "LABEL=FILE",
              "A baseline that the same job measured; it stays with these runs. Repeatable",
              &m_baselines},
             {"--strict", "", "Exit with 2 if any file is damaged", &m_isStrict},
             jsonFlag(m_isJson)}};
        m_mapping.addTo(usage);
        return usage;
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        const ImportSummary summary = importResults(findProject(".", files),
                                                    {{m_paths.begin(), m_paths.end()},
                                                     m_ref,
                                                     m_source,
                                                     m_mapping.mapping(),
                                                     parseBaseFiles(m_baselines)},
                                                    console);
        if (m_isJson)
            printJson(summary, console.out());
        else if (summary.runsAdded + summary.runsKnown > 0)
            printText(summary, console);
        console.warn(summary.warnings);
        for (const std::string &error : summary.errors)
            console.error(error);
        return !summary.errors.empty() || (m_isStrict && summary.filesDamaged > 0)
                   ? ExitCode::BadInput
                   : ExitCode::Done;
    }

private:
    std::vector<std::string> m_paths;
    std::vector<std::string> m_baselines;
    std::string m_ref;
    std::string m_source;
    MappingFlags m_mapping;
    bool m_isStrict = false;
    bool m_isJson = false;
};

} // namespace

std::unique_ptr<Command> makeImportCommand()
{
    return std::make_unique<ImportCommand>();
}

} // namespace benchtrail
