#pragma once

#include <filesystem>
#include <string>

namespace benchtrail {

/// A binary or a profile that the user names with --kernels.
struct KernelFile
{
    /// If empty, the file applies to all benchmarks in the results.
    std::string benchmark;
    std::filesystem::path path;
};

} // namespace benchtrail
