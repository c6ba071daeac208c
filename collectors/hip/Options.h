#pragma once

#include "collectors/hip/Benchmarks.h"
#include "collectors/hip/Library.h"

#include <optional>

namespace benchtrail::hip {

struct Options
{
    std::string action;
    /// The benchmarks to run or, for `hold`, the command.
    std::vector<std::string> words;
    /// The default is CUDA where only NVIDIA's driver is loaded, and HIP otherwise.
    std::optional<Backend> backend;
    std::optional<int> gpu;
    std::string target;
    /// Where `compile` writes the machine code.
    std::string savedCode;
    bool isSmall = false;
    double waitSeconds = 600;
    /// A user's kernel.
    std::string file;
    std::string entry;
    std::string reference;
    Extent grid = {1, 1, 1};
    Extent block = wholeBlock;
    std::vector<std::string> arguments;
};

extern const char *const usage;

Options parseOptions(const std::vector<std::string> &words);

/// The user's kernel, else the built-in benchmarks that are named, else all of them.
std::vector<Benchmark> chosenBenchmarks(const Options &options);

} // namespace benchtrail::hip
