#pragma once

#include "app/cli/Command.h"

namespace benchtrail {

/// Runs the command line, without the program's name. Every failure becomes a message and a code.
ExitCode runCli(std::vector<std::string> arguments, Console &console);

} // namespace benchtrail
