#pragma once

#include "model/answers/Collection.h"

namespace benchtrail {

/// One line of benchtrail-hip's output. The fields that its type does not use stay empty.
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

/// A line that cannot be parsed, such as a runtime's log or one cut off by a crash, has the type
/// Other.
WorkerLine parseWorkerLine(std::string_view text);

} // namespace benchtrail
