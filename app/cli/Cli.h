#pragma once

#include "app/cli/Command.h"
#include <functional>

namespace benchtrail {

inline constexpr const char *tagline = "What got slower, which commit did it, and is it real?";

/// The release and the commit. The build writes it.
const char *versionText();

/// Calls it with each command's usage, --db and --config included.
void forEachUsage(const std::function<void(const Usage &)> &visit);

/// Runs the command line, without the program's name. Every failure becomes a message and a code.
ExitCode runCli(std::vector<std::string> arguments, Console &console);

} // namespace benchtrail
