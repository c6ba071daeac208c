#pragma once

#include <cstdlib>
#include <string>

namespace benchtrail::test {

/// True if DOUBLE_FAULT asks for that fault: no-gpu, no-barriers, error:KERNEL, crash:KERNEL or
/// hang:KERNEL.
inline bool hasFault(const std::string &fault)
{
    const char *wanted = std::getenv("DOUBLE_FAULT");
    return wanted && fault == wanted;
}

} // namespace benchtrail::test
