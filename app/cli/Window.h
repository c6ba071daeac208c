#pragma once

#include "app/cli/Console.h"
#include "model/answers/ViewLink.h"
#include "model/config/Project.h"

namespace benchtrail {

/// Returns the reason why the window cannot open on this machine, or nothing if it can.
std::optional<std::string> whyNoWindow();

/// Replaces this process with benchtrail-gui. Throws MachineError if that cannot be done.
[[noreturn]] void openWindow(const std::filesystem::path &path, const ProjectFiles &files,
                             Console &console, const ViewLink &link = {});

} // namespace benchtrail
