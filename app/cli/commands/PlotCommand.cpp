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
                "Plot the history of benchmarks into an image file",
                "This needs benchtrail-gui to be installed, but no display.",
                "benchtrail plot 'sdxl/*' -o sdxl.png --scale percent",
                {{"GLOB", "",
                  "Plot the benchmarks whose names match this pattern, in which * also matches /",
                  &m_order.glob, true},
                 {"-o,--output", "FILE", "The file to write, ending in .png, .pdf or .svg",
                  &m_order.file, true},
                 {"--machine", "GLOB",
                  "Plot only the machines whose names match this pattern. By default all machines "
                  "share each plot",
                  &m_order.machines},
                 {"--axis",
                  "AXIS",
                  "What the horizontal axis shows. The default is commits",
                  &m_order.axis,
                  false,
                  {"commits", "dates"}},
                 {"--scale",
                  "SCALE",
                  "The scale of the vertical axis. The default is absolute; percent is relative to "
                  "the first value shown",
                  &m_order.scale,
                  false,
                  {"absolute", "log", "percent"}},
                 {"--days", "N", "Plot only the last N days of the main branch's history",
                  &m_order.days},
                 {"--width", "N",
                  "The width of the image in points, from 400 to 6000. The default is 1200",
                  &m_order.width},
                 {"--theme",
                  "THEME",
                  "The colour theme. The default is light",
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
