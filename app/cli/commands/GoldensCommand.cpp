#include "app/cli/Command.h"
#include "app/cli/MappingFlags.h"
#include "app/workflows/triage/Browse.h"
#include "model/base/Spelling.h"
#include "model/report/JsonReport.h"
#include "model/report/TextReport.h"

namespace benchtrail {
namespace {

std::vector<std::string> benchmarksOf(const std::vector<ListedGolden> &goldens)
{
    std::vector<std::string> names;
    names.reserve(goldens.size());
    for (const ListedGolden &listed : goldens)
        names.push_back(listed.name.benchmark);
    return names;
}

class GoldensCommand : public Command
{
public:
    Usage usage() override
    {
        return {"goldens",
                "List the expected values (goldens) beside the latest results",
                "A golden is an expected value with a tolerance, checked in beside the source. "
                "`benchtrail accept` writes goldens.",
                "benchtrail goldens 'sdxl/*'",
                {benchmarkGlob(m_glob), goldensFlag(m_goldens), jsonFlag(m_isJson)}};
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        Project project = findProject(".", files);
        project.useGoldens(m_goldens);
        const std::vector<ListedGolden> list = listProjectGoldens(project, m_glob, console);
        if (m_isJson) {
            JsonWriter json(console.out());
            json.list("goldens", [&] {
                for (const ListedGolden &listed : list)
                    json.entry([&] { writeFields(json, listed); });
            });
            json.finish();
        } else if (list.empty()) {
            console.note(m_glob == "*"
                             ? "There are no goldens yet. `benchtrail accept REV` writes some."
                             : "No golden matches " + m_glob + "."
                                   + didYouMean(m_glob, benchmarksOf(listProjectGoldens(
                                                            project, "*", console)))
                                   + " `benchtrail goldens` lists them all.");
        } else {
            console.out() << goldensText(list, console.colour());
        }
        return ExitCode::Done;
    }

private:
    std::string m_glob = "*";
    std::vector<std::string> m_goldens;
    bool m_isJson = false;
};

} // namespace

std::unique_ptr<Command> makeGoldensCommand()
{
    return std::make_unique<GoldensCommand>();
}

} // namespace benchtrail
