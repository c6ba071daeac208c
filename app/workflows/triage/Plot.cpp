#include "app/workflows/triage/Plot.h"

#include "model/base/Error.h"
#include "model/base/Process.h"
#include "model/base/Text.h"

#include <filesystem>

namespace benchtrail {

void drawPlot(const Project &project, const PlotOrder &order, Progress &progress)
{
    const ProcessOutcome outcome = runProcess(
        {.command = {siblingProgram("benchtrail-gui"),
                     "--db",
                     project.databaseFile,
                     "--config",
                     std::filesystem::exists(project.configFile) ? project.configFile.string() : "",
                     "--plot",
                     order.file,
                     "--machine",
                     order.machines,
                     "--axis",
                     order.axis,
                     "--scale",
                     order.scale,
                     "--days",
                     std::to_string(order.days.value_or(0)),
                     "--width",
                     std::to_string(order.width.value_or(1200)),
                     "--theme",
                     order.theme,
                     "--",
                     order.glob},
         .environment = {{"QT_QPA_PLATFORM", "offscreen"}, {"QT_FONT_DPI", "96"}},
         .phase = "Drawing"},
        progress);
    if (outcome.succeeded())
        return;
    if (outcome.out.empty())
        throw MachineError("benchtrail-gui " + outcome.describeFailure());
    if (outcome.exitCode == 2)
        throw InputError(std::string(trimmed(outcome.out)));
    throw MachineError(std::string(trimmed(outcome.out)));
}

} // namespace benchtrail
