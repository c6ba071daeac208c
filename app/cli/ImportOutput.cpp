#include "app/cli/ImportOutput.h"

#include "model/base/Text.h"
#include "model/report/JsonWriter.h"
#include "model/report/TextTable.h"
#include "model/results/Timeline.h"
#include "model/store/SourceHistory.h"
#include "model/store/Tallies.h"

#include <fmt/format.h>

#include <string>

namespace benchtrail {

namespace {

void printJson(const ImportSummary &summary, std::ostream &out)
{
    JsonWriter json(out);
    json.field("runs_added", summary.runsAdded);
    json.field("runs_known", summary.runsKnown);
    json.field("decisions_added", summary.decisionsAdded);
    json.field("files_skipped", summary.filesSkipped);
    json.field("files_damaged", summary.filesDamaged);
    json.field("order", nameOf(summary.order));
    json.texts("warnings", summary.warnings);
    json.texts("errors", summary.errors);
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

} // namespace

ExitCode reportImport(const ImportSummary &summary, bool isJson, Console &console)
{
    if (isJson)
        printJson(summary, console.out());
    else if (summary.runsAdded + summary.runsKnown > 0)
        printText(summary, console);
    if (!isJson && summary.decisionsAdded > 0)
        console.out() << counted(summary.decisionsAdded, "decision") << " added.\n";
    console.warn(summary.warnings);
    for (const std::string &error : summary.errors)
        console.error(error);
    return summary.errors.empty() ? ExitCode::Done : ExitCode::BadInput;
}

} // namespace benchtrail
