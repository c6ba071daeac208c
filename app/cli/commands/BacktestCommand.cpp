#include "app/cli/Command.h"
#include "app/workflows/comparing/Backtesting.h"
#include "app/workflows/triage/Browse.h"
#include "model/base/Error.h"
#include "model/report/BacktestReport.h"
#include "model/report/Summary.h"

namespace benchtrail {
namespace {

class BacktestCommand : public Command
{
public:
    Usage usage() override
    {
        return {"backtest",
                "Replay main's commits as pull requests, and count the false alarms",
                "Each commit is judged from the history before it. It is red if it would have been "
                "reported as a regression, and wrongly red if the next results went back to the "
                "old level.",
                "benchtrail backtest 'sdxl/*' --commits 500",
                {benchmarkGlob(m_glob),
                 {"--commits", "N", "How many of the latest commits to replay. The default is 200",
                  &m_commitCount},
                 jsonFlag(m_isJson)}};
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        if (m_commitCount && *m_commitCount < 1)
            throw InputError("--commits must be 1 or more.");
        const Project project = findProject(".", files);
        Store store = openResults(project, console);
        const Backtest result = runBacktest(
            store, project.config.rules, m_glob,
            m_commitCount ? static_cast<std::size_t>(*m_commitCount) : commitsOfBacktest, console);
        if (m_isJson) {
            JsonWriter json(console.out());
            json.field("synthetic", project.config.isSynthetic);
            writeFields(json, result);
            json.finish();
        } else if (result.machines.empty() && m_glob != "*") {
            console.note("No benchmark that is judged matches " + m_glob + "."
                         + hintForGlob(store, project, m_glob));
        } else {
            console.out() << backtestText(result, console.colour());
            if (project.config.isSynthetic)
                console.note(syntheticNotice);
        }
        return ExitCode::Done;
    }

private:
    std::string m_glob = "*";
    std::optional<int> m_commitCount;
    bool m_isJson = false;
};

} // namespace

std::unique_ptr<Command> makeBacktestCommand()
{
    return std::make_unique<BacktestCommand>();
}

} // namespace benchtrail
