#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/cli/ImportOutput.h"
#include "app/workflows/importing/Sync.h"
#include "model/config/Project.h"

#include <memory>

namespace benchtrail {

namespace {

class SyncCommand : public Command
{
public:
    Usage usage() override
    {
        return {"sync",
                "Fetch and import new results from every known source",
                "The sources are those in benchtrail.toml, and the folders and results branches "
                "that were imported before without flags for a single build, such as --commit.",
                "benchtrail sync",
                {{"--no-fetch", "", "Do not fetch; import only what is already on this machine",
                  &m_hasNoFetch},
                 jsonFlag(m_isJson)}};
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        return reportImport(
            syncResults(findProject(".", files), m_hasNoFetch ? Fetch::No : Fetch::Yes, console),
            m_isJson, console);
    }

private:
    bool m_hasNoFetch = false;
    bool m_isJson = false;
};

} // namespace

std::unique_ptr<Command> makeSyncCommand()
{
    return std::make_unique<SyncCommand>();
}

} // namespace benchtrail
