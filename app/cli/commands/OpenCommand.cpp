#include "app/cli/Command.h"
#include "app/cli/Window.h"

namespace benchtrail {
namespace {

class OpenCommand : public Command
{
public:
    Usage usage() override
    {
        return {"open",
                "Open the window",
                "benchtrail open ~/work/compiler",
                {{"PATH", "",
                  "A project, a database, a repository, or a result file, folder or archive",
                  &m_path}}};
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        if (!m_path.empty() && !std::filesystem::exists(m_path))
            throw InputError(m_path + ": there is no such file or folder.");
        openWindow(m_path, files, console);
    }

private:
    std::string m_path;
};

} // namespace

std::unique_ptr<Command> makeOpenCommand()
{
    return std::make_unique<OpenCommand>();
}

} // namespace benchtrail
