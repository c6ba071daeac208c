#pragma once

#include "importers/ResultFile.h"
#include "model/results/Kernel.h"

#include <map>

namespace benchtrail {

/// What iree-compile writes with --iree-scheduling-dump-statistics-format=csv.
struct IreeStatistics
{
    /// The totals by column key, such as "dispatches".
    std::map<std::string, double> totals;
    /// How often each kernel is dispatched.
    std::map<std::string, double> calls;
};

bool isIreeStatistics(const ResultFile &file);
IreeStatistics readIreeStatistics(const ResultFile &file);

/// Sets how often each of a module's kernels is called. The JSON form of the statistics has only
/// the total. Returns false if the file holds no statistics. Statistics of another build are
/// ignored with a warning.
bool addDispatchCounts(KernelSet &module, const ResultFile &statistics, Warnings &warnings);

} // namespace benchtrail
