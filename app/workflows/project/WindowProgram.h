#pragma once

#include <filesystem>

namespace benchtrail {

/// benchtrail-gui, beside this program. If it is absent, throws a MachineError that says how to get
/// it.
std::filesystem::path windowProgram();

} // namespace benchtrail
