#include "model/analysis/Partition.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace benchtrail {
namespace {

constexpr double penalty = 7;
constexpr std::size_t shortestSegment = 3;

} // namespace

std::vector<std::size_t> partition(Values values)
{
    const std::size_t count = values.size();
    const double width = std::max(1.5 * quantile(distancesAtLag(values, 2), 0.5), 0.001);

    std::vector<double> bestCost(count + 1, std::numeric_limits<double>::infinity());
    std::vector<std::size_t> bestStart(count + 1, 0);
    std::vector<double> similarity(count, 0); // of all pairs from each start to the current end
    bestCost[0] = 0;
    for (std::size_t end = 1; end <= count; ++end) {
        double withNewest = 0;
        for (std::size_t start = end; start-- > 0;) {
            const double distance = (values[start] - values[end - 1]) / width;
            withNewest += distance * distance < 20 ? std::exp(-distance * distance) : 0;
            similarity[start] += 2 * withNewest - 1;
            const auto length = static_cast<double>(end - start);
            const double cost = bestCost[start] + length - similarity[start] / length + penalty;
            if (end - start >= shortestSegment && cost < bestCost[end]) {
                bestCost[end] = cost;
                bestStart[end] = start;
            }
        }
    }
    std::vector<std::size_t> bounds = {count};
    while (bounds.back() > 0)
        bounds.push_back(bestStart[bounds.back()]);
    std::ranges::reverse(bounds);
    return bounds;
}

} // namespace benchtrail
