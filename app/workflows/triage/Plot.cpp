#include "app/workflows/triage/Plot.h"

#include "app/workflows/project/WindowProgram.h"
#include "model/base/Error.h"
#include "model/base/Process.h"
#include "model/base/Text.h"

#include <filesystem>

namespace benchtrail {

void drawPlot(const Project &project, const PlotOrder &order, Progress &progress)
{
    std::vector<std::string> command = {windowProgram()};
    const auto add = [&](const char *flag, const std::string &value) {
        command.insert(command.end(), {flag, value});
    };
    add("--db", project.databaseFile);
    add("--config", std::filesystem::exists(project.configFile) ? project.configFile.string() : "");
    add("--plot", order.file);
    add("--machine", order.machines);
    add("--axis", order.axis);
    add("--scale", order.scale);
    add("--days", std::to_string(order.days.value_or(0)));
    add("--width", std::to_string(order.width.value_or(1200)));
    add("--theme", order.theme);
    add("--x", order.sweptKey);
    add("--ratio", order.ratioKey);
    add("--", order.glob);
    command.insert(command.end(), order.revisions.begin(), order.revisions.end());
    const ProcessOutcome outcome =
        runProcess({.command = command,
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
