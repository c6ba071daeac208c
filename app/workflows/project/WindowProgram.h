#pragma once

#include <filesystem>

namespace benchtrail {

/// Returns the path of benchtrail-gui, which is installed beside this program. If it is missing,
/// throws a MachineError that says how to get it.
std::filesystem::path windowProgram();

} // namespace benchtrail
