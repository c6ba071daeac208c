#pragma once

#include "model/kernels/KernelSide.h"
#include "model/results/Run.h"

namespace benchtrail {

/// Summarises kernels as exact results that a bisection can follow: `scratch` is their total
/// scratch memory, `matrix_kernels` counts those with matrix instructions, and `occupancy` is their
/// mean occupancy. The results are never stored. Kernels that belong to no benchmark get the name
/// of `suite`.
std::vector<Run> kernelMetricsOf(const KernelSide &kernels, const std::string &suite);

bool isKernelMetric(std::string_view metric);

} // namespace benchtrail
