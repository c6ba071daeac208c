#include "model/statistics/Partition.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace benchtrail {
namespace {

/// Low on purpose: the segments are candidates, which are tested afterwards.
constexpr double penalty = 2;
constexpr double kernelWidth = 2.5;
constexpr double narrowestKernel = 0.002;
constexpr std::size_t shortestSegment = 3;

} // namespace

std::vector<std::size_t> partition(Values values)
{
    const std::size_t count = values.size();
    // The width follows the noise between near neighbours, so that a huge step hides no small one.
    const double width = std::max(kernelWidth * median(distancesAtLag(values, 2)), narrowestKernel);
    const double sharpness = 1 / (width * width);
    std::vector<double> reciprocal(count + 1);
    for (std::size_t length = 1; length <= count; ++length)
        reciprocal[length] = 1 / static_cast<double>(length);

    std::vector<double> bestGain(count + 1, -std::numeric_limits<double>::infinity());
    std::vector<std::size_t> bestStart(count + 1, 0);
    std::vector<double> similarity(count, 0); // of all pairs from each start to the current end
    bestGain[0] = 0;
    for (std::size_t end = 1; end <= count; ++end) {
        const double newest = values[end - 1];
        double withNewest = 0;
        double best = bestGain[end];
        for (std::size_t start = end; start-- > 0;) {
            const double distance = values[start] - newest;
            const double closeness = 1 / (1 + distance * distance * sharpness);
            withNewest += closeness * closeness;
            similarity[start] += 2 * withNewest - 1;
            const double gain = bestGain[start] + similarity[start] * reciprocal[end - start];
            if (gain > best && end - start >= shortestSegment) {
                best = gain;
                bestStart[end] = start;
            }
        }
        bestGain[end] = best - penalty;
    }
    std::vector<std::size_t> bounds = {count};
    while (bounds.back() > 0)
        bounds.push_back(bestStart[bounds.back()]);
    std::ranges::reverse(bounds);
    return bounds;
}

} // namespace benchtrail
