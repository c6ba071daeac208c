#pragma once

#include <stdexcept>

namespace benchtrail::hip {

/// The worker's exit statuses. They let benchtrail tell a missing GPU or library from a failed
/// benchmark.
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

/// Marks the line of standard error on which `hold` reports the GPU's clocks and load.
inline constexpr const char *loadMarker = "benchtrail-load ";

class Failure : public std::runtime_error
{
public:
    Failure(Exit cause, const std::string &message) : std::runtime_error(message), exit(cause) {}

    Exit exit;
};

} // namespace benchtrail::hip
