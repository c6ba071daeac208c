#pragma once

#include <string>

namespace benchtrail {

/// What the name of an IREE test holds, such as sdxl/clip_benchmark_mi325.json.
struct IreeName
{
    std::string benchmark;
    /// The card or the compile target that it names, or empty.
    std::string machine;
    std::string target;
};

IreeName parseIreeName(std::string_view name);

} // namespace benchtrail
