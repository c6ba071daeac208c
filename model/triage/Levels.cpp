#include "model/triage/Levels.h"

#include "model/statistics/Noise.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace benchtrail {
namespace {

/// The band is three robust standard deviations of the level's own points, so outliers do not widen
/// it. It is at least 1%.
std::optional<double> bandOf(const Level &level, Values values)
{
    if (level.last - level.first + 1 < leastNoiseHistory || level.startValue <= 0
        || level.endValue <= 0)
        return std::nullopt;
    std::vector<double> ratios;
    for (std::size_t i = level.first; i <= level.last; ++i)
        ratios.push_back(values[i] / level.valueAt(i));
    return std::max(3 * robustDeviation(ratios), 0.01);
}

} // namespace

double Level::valueAt(std::size_t index) const
{
    if (last == first)
        return startValue;
    return std::lerp(startValue, endValue,
                     static_cast<double>(index - first) / static_cast<double>(last - first));
}

bool Level::isOutOfRange(std::size_t index, double value) const
{
    return band && magnitude(valueAt(index), value) > std::log1p(*band);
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
    const auto withBand = [&](Level level) {
        if (kind == Kind::Noisy)
            level.band = bandOf(level, values);
        return level;
    };

    std::vector<Level> levels;
    std::size_t start = 0;
    // Next to a finding, the level takes the finding's value, so that the step in a plot matches
    // its label.
    std::optional<double> startValue;
    const auto addLevel = [&](std::size_t end, std::optional<double> endValue) {
        if (end <= start)
            return;
        const double usual = median(Values(values).subspan(start, end - start));
        levels.push_back(
            withBand({start, end - 1, startValue.value_or(usual), endValue.value_or(usual)}));
        start = end;
    };
    for (const Finding &finding : findings) {
        if (finding.type == FindingType::Golden || !indexOf.contains(finding.previousCommit)
            || !indexOf.contains(finding.commit))
            continue;
        addLevel(indexOf.at(finding.previousCommit) + 1, finding.before);
        startValue = finding.after;
        const std::size_t end = indexOf.at(finding.commit);
        if (end > start) {
            levels.push_back(withBand({start, end - 1, finding.before, finding.after}));
            start = end;
        }
    }
    addLevel(values.size(), std::nullopt);
    return levels;
}

} // namespace benchtrail
