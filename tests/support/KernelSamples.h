#pragma once

#include "tests/support/Test.h"

namespace benchtrail::test {

// tests/kernels has the sources of these binaries.

inline std::string samplePath(const char *name)
{
    return sourceFolder() / "tests/samples" / name;
}

/// The kernels `product` and `tally<64>`, for gfx942.
inline std::string goodBinary()
{
    return samplePath("code-object");
}

/// The same kernels, but `product` has lost its matrix instruction and `tally` uses 272 B of
/// scratch.
inline std::string worseBinary()
{
    return sourceFolder() / "tests/kernels/worse.hsaco";
}

} // namespace benchtrail::test
