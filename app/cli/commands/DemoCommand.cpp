#include "app/cli/Command.h"
#include "app/cli/Window.h"
#include "app/workflows/demo/Demo.h"
#include "app/workflows/triage/Browse.h"
#include "model/base/Text.h"
#include "model/report/Summary.h"
#include "model/report/TextReport.h"
#include "model/store/Store.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

class DemoCommand : public Command
{
public:
    Usage usage() override
    {
        return {"demo",
                "Create a sample project with synthetic results, and open it",
                "",
                "benchtrail demo --dir /tmp/demo --no-window",
                {{"--dir", "DIR",
                  "The folder to create the project in. The default is ~/.cache/benchtrail/demo",
                  &m_folder},
                 {"--no-window", "", "Print the detected changes instead of opening the window",
                  &m_hasNoWindow}}};
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        if (!files.config.empty())
            throw InputError(
                "The demo writes a config of its own. Leave out --config, or edit the demo's.");
        const Project project =
            makeDemo(m_folder.empty() ? defaultDemoFolder() : std::filesystem::path(m_folder),
                     files.database, console);
        const std::optional<std::string> reason = whyNoWindow();
        if (!m_hasNoWindow && !reason)
            openWindow(project.root, files, console);

        Store store = openResults(project, console);
        const Overview overview = loadOverview(store, project);
        console.out() << syntheticNotice << "\n\n"
                      << findingsText(overview.agenda.findings, overview.catalog.timeline,
                                      console.colour());
        if (!m_hasNoWindow)
            console.note(fmt::format(
                "The findings were printed instead of opening the window, because {}.", *reason));
        console.note(fmt::format("Next: cd {} && benchtrail compare pr/tile-attention --markdown",
                                 shellQuoted(project.root.string())));
        return ExitCode::Done;
    }

private:
    std::string m_folder;
    bool m_hasNoWindow = false;
};

} // namespace

std::unique_ptr<Command> makeDemoCommand()
{
    return std::make_unique<DemoCommand>();
}

} // namespace benchtrail
