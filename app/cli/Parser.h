#pragma once

#include "app/cli/Command.h"

namespace benchtrail {

/// Parses the arguments into the targets that `usage` points at. If they ask for help, returns the
/// help text instead. Throws InputError for bad usage.
std::optional<std::string> parseArguments(const Usage &usage,
                                          const std::vector<std::string> &arguments);

} // namespace benchtrail
