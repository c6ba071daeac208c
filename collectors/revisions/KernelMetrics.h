#pragma once

#include "model/kernels/KernelSide.h"
#include "model/results/Run.h"

namespace benchtrail {

/// Sums the kernels up as exact results, which a bisection can follow: `scratch` in all, how many
/// are `matrix_kernels`, and their mean `occupancy`. They are never stored. `suite` names the
/// kernels that have no benchmark.
std::vector<Run> kernelMetricsOf(const KernelSide &kernels, const std::string &suite);

bool isKernelMetric(std::string_view metric);

} // namespace benchtrail
