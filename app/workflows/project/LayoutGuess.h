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

/// Guesses the path pattern of files whose paths contain their commit, such as
/// {commit}/{machine}/*. Returns an empty string for any other layout.
std::string guessPathPattern(std::span<const SampledFile> files);

} // namespace benchtrail
