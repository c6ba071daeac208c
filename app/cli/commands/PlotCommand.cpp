
#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "model/Error.h"
#include "model/Process.h"
#include "model/Text.h"
#include "model/config/Project.h"

#include <memory>
#include <optional>
#include <string>

namespace benchtrail {

namespace {

class PlotCommand : public Command
{
public:
    Usage usage() override
    {
        return {"plot",
                "Draw the plots of models into a file, with no display",
                "benchtrail plot 'sdxl/*' -o sdxl.png --scale percent",
                {{"GLOB", "", "The benchmarks; * also matches /", &m_glob, true},
                 {"-o,--output", "FILE", "A PNG, PDF or SVG file", &m_output, true},
                 {"--machine", "GLOB", "Only these machines; the default lays all over one another",
                  &m_machine},
                 {"--axis", "AXIS", "The default is commits", &m_axis, false, {"commits", "dates"}},
                 {"--scale",
                  "SCALE",
                  "The default is absolute; percent is of the first value shown",
                  &m_scale,
                  false,
                  {"absolute", "log", "percent"}},
                 {"--days", "N", "Only the last N days of the main line", &m_days},
                 {"--width", "N", "In points; the default is 1200", &m_width},
                 {"--theme", "THEME", "The default is light", &m_theme, false, {"light", "dark"}}}};
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        const ProcessOutcome outcome =
            runProcess({.command = {siblingProgram("benchtrail-gui"),
                                    "--db",
                                    files.database,
                                    "--config",
                                    files.config,
                                    "--plot",
                                    m_output,
                                    "--machine",
                                    m_machine,
                                    "--axis",
                                    m_axis,
                                    "--scale",
                                    m_scale,
                                    "--days",
                                    std::to_string(m_days.value_or(0)),
                                    "--width",
                                    std::to_string(m_width.value_or(1200)),
                                    "--theme",
                                    m_theme,
                                    "--",
                                    m_glob},
                        .environment = {{"QT_QPA_PLATFORM", "offscreen"}, {"QT_FONT_DPI", "96"}},
                        .phase = "Drawing"},
                       console);
        if (outcome.succeeded())
            return ExitCode::Done;
        if (outcome.out.empty())
            throw MachineError("benchtrail-gui " + outcome.describeFailure());
        console.error(trimmed(outcome.out));
        return outcome.exitCode == static_cast<int>(ExitCode::BadInput) ? ExitCode::BadInput
                                                                        : ExitCode::MachineLacks;
    }

private:
    std::string m_glob;
    std::string m_output;
    std::string m_machine = "*";
    std::string m_axis = "commits";
    std::string m_scale = "absolute";
    std::string m_theme = "light";
    std::optional<int> m_days;
    std::optional<int> m_width;
};

} // namespace

std::unique_ptr<Command> makePlotCommand()
{
    return std::make_unique<PlotCommand>();
}

} // namespace benchtrail
