#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/workflows/triage/Plot.h"
#include "model/config/Project.h"

#include <memory>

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
                {{"GLOB", "", "The benchmarks; * also matches /", &m_order.glob, true},
                 {"-o,--output", "FILE", "A PNG, PDF or SVG file", &m_order.file, true},
                 {"--machine", "GLOB", "Only these machines; the default lays all over one another",
                  &m_order.machines},
                 {"--axis",
                  "AXIS",
                  "The default is commits",
                  &m_order.axis,
                  false,
                  {"commits", "dates"}},
                 {"--scale",
                  "SCALE",
                  "The default is absolute; percent is of the first value shown",
                  &m_order.scale,
                  false,
                  {"absolute", "log", "percent"}},
                 {"--days", "N", "Only the last N days of the main line", &m_order.days},
                 {"--width", "N", "In points; the default is 1200", &m_order.width},
                 {"--theme",
                  "THEME",
                  "The default is light",
                  &m_order.theme,
                  false,
                  {"light", "dark"}}}};
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        drawPlot(findProject(".", files), m_order, console);
        return ExitCode::Done;
    }

private:
    PlotOrder m_order;
};

} // namespace

std::unique_ptr<Command> makePlotCommand()
{
    return std::make_unique<PlotCommand>();
}

} // namespace benchtrail
