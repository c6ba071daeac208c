#pragma once

#include <cstdlib>
#include <string>

namespace benchtrail::test {

/// Whether DOUBLE_FAULT is that word: no-gpu, no-barriers, or error:, crash: or hang: and a kernel.
inline bool hasFault(const std::string &fault)
{
    const char *wanted = std::getenv("DOUBLE_FAULT");
    return wanted && fault == wanted;
}

} // namespace benchtrail::test
