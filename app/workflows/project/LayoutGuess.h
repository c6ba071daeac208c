#pragma once

#include <span>
#include <string>

namespace benchtrail {

/// A result file, and the machine that its own contents name.
struct SampledFile
{
    std::string path;
    std::string machine;
};

/// The path pattern of files whose paths name their commit, such as {commit}/{machine}/*.
/// Empty for any other layout.
std::string guessPathPattern(std::span<const SampledFile> files);

} // namespace benchtrail
