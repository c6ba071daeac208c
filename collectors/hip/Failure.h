#pragma once

#include <stdexcept>

namespace benchtrail::hip {

/// The worker's exit statuses, by which benchtrail tells a lacking machine from a failed benchmark.
enum class Exit {
    Done = 0,
    Failed = 1,
    BadUsage = 2,
    MachineLacks = 3,
    GpuBusy = 75,
    NotStarted = 127
};

/// Marks the line of standard error on which `hold` describes the GPU.
inline constexpr const char *gpuMarker = "benchtrail-gpu ";

/// Marks the line on which it says in what state the GPU was.
inline constexpr const char *loadMarker = "benchtrail-load ";

class Failure : public std::runtime_error
{
public:
    Failure(Exit cause, const std::string &message) : std::runtime_error(message), exit(cause) {}

    Exit exit;
};

} // namespace benchtrail::hip
