#pragma once

#include "app/cli/Command.h"

namespace benchtrail {

/// Fills in the targets of the usage. If help was asked for, returns that text instead.
/// Throws InputError for bad usage.
std::optional<std::string> parseArguments(const Usage &usage,
                                          const std::vector<std::string> &arguments);

} // namespace benchtrail
