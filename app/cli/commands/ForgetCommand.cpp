#include "app/cli/Command.h"
#include "app/workflows/importing/Forget.h"
#include "model/base/Text.h"
#include "model/report/JsonWriter.h"
#include "model/report/TextTable.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <span>

namespace benchtrail {
namespace {

constexpr std::size_t runsInTerminal = 40;

class ForgetCommand : public Command
{
public:
    Usage usage() override
    {
        return {"forget",
                "Remove stored runs by commit, machine or source",
                "Without --yes, the matching runs are only listed.",
                "benchtrail forget --commit 3f9c2ab --machine mi300 --yes",
                {{"--commit", "REV", "Select the runs of this commit", &m_request.revision},
                 {"--machine", "NAME", "Select the runs of this machine", &m_request.machine},
                 {"--source", "PATH",
                  "Select the runs that were imported from this file, folder, repository or URL",
                  &m_request.source},
                 {"--yes", "", "Remove the selected runs, instead of only listing them",
                  &m_request.isConfirmed},
                 jsonFlag(m_isJson)}};
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        Warnings warnings;
        const std::vector<StoredRun> runs =
            forgetResults(findProject(".", files), m_request, warnings, console);
        if (m_isJson)
            printJson(runs, console);
        else
            printText(runs, console);
        console.warn(warnings.messages());
        return ExitCode::Done;
    }

private:
    void printJson(const std::vector<StoredRun> &runs, Console &console) const
    {
        JsonWriter json(console.out());
        json.field("runs_removed", m_request.isConfirmed ? runs.size() : 0);
        json.list("runs", [&] {
            for (const StoredRun &run : runs) {
                json.entry([&] {
                    json.field("commit", run.commit);
                    json.field("machine", run.machine);
                    json.field("file", run.origin.name());
                });
            }
        });
        json.finish();
    }

    void printText(const std::vector<StoredRun> &runs, Console &console) const
    {
        TextTable table({{"commit"}, {"machine"}, {"time"}, {"file"}});
        for (const StoredRun &run : std::span(runs).first(std::min(runs.size(), runsInTerminal)))
            table.addRow({{shortName(run.commit)},
                          {run.machine},
                          {run.time ? readableTime(*run.time) : ""},
                          {run.origin.name()}});
        console.out() << table.render(console.colour());
        if (runs.size() > runsInTerminal)
            console.out() << fmt::format("and {}, which --json lists\n",
                                         counted(runs.size() - runsInTerminal, "other"));
        const std::string count = counted(runs.size(), "run");
        console.out() << (m_request.isConfirmed
                              ? fmt::format("\nRemoved {}.\n", count)
                              : fmt::format("\nNothing was removed. To remove {}, add --yes.\n",
                                            count));
    }

    ForgetRequest m_request;
    bool m_isJson = false;
};

} // namespace

std::unique_ptr<Command> makeForgetCommand()
{
    return std::make_unique<ForgetCommand>();
}

} // namespace benchtrail
