#include "model/analysis/Levels.h"

#include "model/analysis/Noise.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace benchtrail {

double Level::valueAt(std::size_t index) const
{
    if (last == first)
        return startValue;
    return std::lerp(startValue, endValue,
                     static_cast<double>(index - first) / static_cast<double>(last - first));
}

bool Level::isOutOfRange(std::size_t index, double value) const
{
    return band && magnitude(valueAt(index), value) > std::max(std::log1p(*band), 0.01);
}

std::vector<Level> levelsOf(std::span<const Point> points, std::span<const Finding> findings,
                            Kind kind)
{
    std::vector<double> values;
    std::unordered_map<CommitId, std::size_t> indexOf;
    for (const Point &point : points) {
        indexOf.emplace(point.commit, values.size());
        values.push_back(point.value);
    }
    const auto bandAround = [&](std::size_t end) -> std::optional<double> {
        if (kind == Kind::Exact)
            return std::nullopt;
        return bandFromHistory(
            Values(values).first(std::min(values.size(), std::max(end, noiseHistory))));
    };

    std::vector<Level> levels;
    std::size_t start = 0;
    const auto addFlatLevel = [&](std::size_t end) {
        if (end <= start)
            return;
        const double value = median(Values(values).subspan(start, end - start));
        levels.push_back({start, end - 1, value, value, bandAround(end)});
        start = end;
    };
    for (const Finding &finding : findings) {
        if (!indexOf.contains(finding.previousCommit) || !indexOf.contains(finding.commit))
            continue;
        addFlatLevel(indexOf.at(finding.previousCommit) + 1);
        const std::size_t end = indexOf.at(finding.commit);
        if (end > start) {
            levels.push_back({start, end - 1, finding.before, finding.after, bandAround(end)});
            start = end;
        }
    }
    addFlatLevel(values.size());
    return levels;
}

} // namespace benchtrail
