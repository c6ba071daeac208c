#include "app/cli/Window.h"

#include "app/workflows/project/WindowProgram.h"
#include "model/base/Process.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace benchtrail {
namespace fs = std::filesystem;
std::optional<std::string> whyNoWindow()
{
    const auto isSet = [](const char *name) {
        const char *value = std::getenv(name);
        return value && *value;
    };
    if (!isSet("DISPLAY") && !isSet("WAYLAND_DISPLAY"))
        return "there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)";
    if (!fs::exists(siblingProgram("benchtrail-gui")))
        return "benchtrail-gui is not installed; `benchtrail open` says how to get it";
    return std::nullopt;
}

void openWindow(const fs::path &path, const ProjectFiles &files, Console &console,
                const ViewLink &link)
{
    const fs::path program = windowProgram();
    if (const std::optional<std::string> reason = whyNoWindow())
        throw MachineError(fmt::format(
            "The window cannot open, because {}. `benchtrail findings` works in the terminal.",
            *reason));
    std::vector<std::string> arguments = {program, "--db", files.database, "--config", files.config,
                                          "--",    path};
    const std::vector<std::string> view = argumentsOf(link);
    arguments.insert(arguments.begin() + 1, view.begin(), view.end());
    std::vector<char *> pointers(arguments.size() + 1, nullptr);
    std::ranges::transform(arguments, pointers.begin(),
                           [](std::string &argument) { return argument.data(); });
    console.out().flush();
    execv(pointers[0], pointers.data());
    throw MachineError(fmt::format("{}: {}", arguments[0], std::strerror(errno)));
}

} // namespace benchtrail
