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
                "Fetch and import what is new in every known source",
                "benchtrail sync",
                {{"--no-fetch", "", "Use no network", &m_hasNoFetch}, jsonFlag(m_isJson)}};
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
