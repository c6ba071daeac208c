#include "app/cli/Command.h"
#include "app/workflows/project/Init.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <memory>

namespace benchtrail {
namespace {

class InitCommand : public Command
{
public:
    Usage usage() override
    {
        return {"init", "Write a commented benchtrail.toml for the current folder",
                "The config is filled in with what is found here: result files, IREE's expected "
                "values (goldens) and pinned dependencies.",
                "benchtrail init && benchtrail sync"};
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        const InitSummary summary =
            initProject(files.config.empty() ? configFileName : files.config, console);
        console.out() << fmt::format("Wrote {}. {}\n", summary.file.string(),
                                     summary.found.empty()
                                         ? "Nothing was found here, so it holds only examples."
                                         : "It has:");
        for (const std::string &found : summary.found)
            console.out() << fmt::format("  {}\n", printable(found));
        console.out() << "Look it over, then run `benchtrail sync`.\n";
        return ExitCode::Done;
    }
};

} // namespace

std::unique_ptr<Command> makeInitCommand()
{
    return std::make_unique<InitCommand>();
}

} // namespace benchtrail
