#include "app/cli/Command.h"
#include "app/cli/Window.h"
#include "model/base/Text.h"

namespace benchtrail {
namespace {

class OpenCommand : public Command
{
public:
    Usage usage() override
    {
        Usage usage{"open",
                    "Open the window",
                    "The flags choose the screen and the selection that the window opens with.",
                    "benchtrail open ~/work/compiler",
                    {{"PATH", "",
                      "What to open: a project folder, a database, a repository, or a result file, "
                      "folder or archive",
                      &m_path}}};
        for (const LinkFlag &flag : linkFlags()) {
            Argument &argument = usage.arguments.emplace_back(Argument{
                std::string("--") + flag.name, flag.valueName, flag.help, &(m_link.*flag.field)});
            for (const std::string_view choice : split(flag.choices, ' ')) {
                if (!choice.empty())
                    argument.choices.emplace_back(choice);
            }
        }
        return usage;
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        if (!m_path.empty() && !std::filesystem::exists(m_path))
            throw InputError(m_path + ": there is no such file or folder.");
        openWindow(m_path, files, console, m_link);
    }

private:
    std::string m_path;
    ViewLink m_link;
};

} // namespace

std::unique_ptr<Command> makeOpenCommand()
{
    return std::make_unique<OpenCommand>();
}

} // namespace benchtrail
