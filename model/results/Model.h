#pragma once

#include "model/results/Series.h"

#include <span>
#include <vector>

namespace benchtrail {

/// The compile target of a card that the name mentions ("ci-mi325-1" gives gfx942), or empty.
std::string targetOfCard(std::string_view name);

/// Whether the name is a compile target rather than a card: gfx942, cpu.
bool isTarget(std::string_view name);

/// The code size for one kind of CPU is stored under a machine such as cpu-znver4. The run's
/// `targetCpuTag` names that CPU too.
inline constexpr std::string_view cpuMachinePrefix = "cpu-";
inline constexpr const char *targetCpuTag = "target_cpu";

/// A model on one machine. `series` holds indices into the list given to groupIntoModels(), latency
/// first. It includes the compile metrics of the machine's target.
struct ModelOnMachine
{
    std::string machine;
    std::vector<std::size_t> series;
};

/// A benchmark with all its metrics and machines.
struct Model
{
    std::string benchmark;
    std::vector<ModelOnMachine> machines;
};

/// Sorted by name. Every series is in at least one model.
std::vector<Model> groupIntoModels(std::span<const Series> series);

} // namespace benchtrail
