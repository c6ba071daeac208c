#pragma once

#include "model/answers/KernelHistory.h"
#include "model/kernels/KernelSide.h"
#include "model/report/TextTable.h"

namespace benchtrail {

// Kernel reports for the terminal. `top` is the maximum number of rows in each table.

std::string kernelsText(const KernelSide &side, std::size_t top, Colour colour);
/// Shows each explanation's sentences, its changed kernels, and a breakdown of its change in size.
std::string explanationsText(std::span<const Explanation> explanations, std::size_t top,
                             Colour colour);
std::string kernelHistoriesText(std::span<const KernelHistory> histories, Colour colour);

} // namespace benchtrail
