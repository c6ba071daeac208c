#pragma once

#include "app/cli/Command.h"
#include <functional>

namespace benchtrail {

inline constexpr const char *tagline = "What got slower, which commit did it, and is it real?";

/// Returns the release number and the commit. The build generates this function (Version.cmake).
const char *versionText();

/// Calls `visit` with the usage of each command, including --db and --config.
void forEachUsage(const std::function<void(const Usage &)> &visit);

/// Runs a command line, given without the program's name. Every exception is turned into an error
/// message and an exit code.
ExitCode runCli(std::vector<std::string> arguments, Console &console);

} // namespace benchtrail
