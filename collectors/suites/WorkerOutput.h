#pragma once

#include "model/answers/Collection.h"

namespace benchtrail {

/// One line of benchtrail-hip. What its type does not have stays empty.
struct WorkerLine
{
    enum class Type { Other, Benchmark, Samples, Result, Skipped } type = Type::Other;
    std::optional<Gpu> gpu;
    std::string name;
    /// A benchmark's summary, or why it was skipped.
    std::string text;
    std::vector<double> samples;
    double bytes = 0;
    double operations = 0;
    double dispatches = 0;
    double size = 0;
    Tags tags;
    std::string toolchain;
};

/// Anything else, such as a runtime's chatter or a line cut off by a crash, is of type Other.
WorkerLine parseWorkerLine(std::string_view text);

} // namespace benchtrail
