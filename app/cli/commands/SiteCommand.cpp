#include "app/cli/Command.h"
#include "app/workflows/project/Site.h"
#include "model/base/Text.h"
#include "model/report/JsonWriter.h"

#include <fmt/format.h>

#include <memory>

namespace benchtrail {

namespace {

class SiteCommand : public Command
{
public:
    Usage usage() override
    {
        return {"site",
                "Write the history as a static web site that needs no server",
                "The site also works offline: open its index.html in a browser.",
                "benchtrail site -o public",
                {{"-o,--output", "DIR", "The folder to write index.html and its files to",
                  &m_folder, true},
                 jsonFlag(m_isJson)}};
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        const SiteSummary summary = writeSite(findProject(".", files), m_folder, console);
        const std::string page = std::filesystem::path(m_folder) / "index.html";
        if (m_isJson) {
            JsonWriter json(console.out());
            json.field("page", page);
            json.field("models", summary.modelCount);
            json.field("incidents", summary.incidentCount);
            json.finish();
        } else {
            console.out() << fmt::format(
                "Wrote {} and {}. Open {} in a browser.\n", counted(summary.modelCount, "model"),
                counted(summary.incidentCount, "incident"), printable(page));
        }
        return ExitCode::Done;
    }

private:
    std::string m_folder;
    bool m_isJson = false;
};

} // namespace

std::unique_ptr<Command> makeSiteCommand()
{
    return std::make_unique<SiteCommand>();
}

} // namespace benchtrail
