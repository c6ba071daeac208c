#include "collectors/revisions/KernelMetrics.h"

#include "model/results/Units.h"

#include <algorithm>
#include <numeric>

namespace benchtrail {

namespace {

constexpr const char *scratch = "scratch";
constexpr const char *matrixKernels = "matrix_kernels";
constexpr const char *occupancy = "occupancy";

std::vector<double> valuesOf(const KernelSet &set, Fact fact)
{
    std::vector<double> values;
    for (const Kernel &kernel : set.kernels) {
        if (kernel[fact])
            values.push_back(*kernel[fact]);
    }
    return values;
}

} // namespace

std::vector<Run> kernelMetricsOf(const KernelSide &kernels, const std::string &suite)
{
    std::vector<Run> runs;
    for (const PlacedKernels &placed : kernels) {
        Run &run = runs.emplace_back();
        run.machine = placed.machine.empty() ? placed.set->kernels.front().target : placed.machine;
        const auto add = [&](const char *metric, const char *unit, Better better, double value) {
            Result &result =
                run.results.emplace_back(Result{placed.benchmark.empty() ? suite : placed.benchmark,
                                                metric, unit, better, Kind::Exact});
            result.samples = {Status::Ok, {value}};
        };
        if (const std::optional<double> total = totalOf(*placed.set, Fact::Scratch))
            add(scratch, units::bytes, Better::Lower, *total);
        if (const std::vector<double> counts = valuesOf(*placed.set, Fact::MatrixInstructions);
            !counts.empty())
            add(matrixKernels, units::count, Better::Higher,
                static_cast<double>(std::ssize(counts) - std::ranges::count(counts, 0.0)));
        if (const std::vector<double> waves = valuesOf(*placed.set, Fact::Occupancy);
            !waves.empty())
            add(occupancy, units::count, Better::Higher,
                std::reduce(waves.begin(), waves.end()) / static_cast<double>(waves.size()));
    }
    return runs;
}

bool isKernelMetric(std::string_view metric)
{
    return metric == scratch || metric == matrixKernels || metric == occupancy;
}

} // namespace benchtrail
