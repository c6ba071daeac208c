#pragma once

#include <string>

namespace benchtrail {

/// The parts of an IREE test's name, such as sdxl/clip_benchmark_mi325.json.
struct IreeName
{
    std::string benchmark;
    /// The card or the compile target in the name, or empty.
    std::string machine;
    std::string target;
};

IreeName parseIreeName(std::string_view name);

} // namespace benchtrail
