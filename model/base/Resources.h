#pragma once

#include <string>

namespace benchtrail {

/// Returns a file that was compiled into the program, such as "site/index.html". Throws
/// MachineError if there is no such file.
std::string readResource(const std::string &name);

} // namespace benchtrail
