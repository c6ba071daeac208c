#include "model/triage/Detection.h"

#include "model/triage/NoisyChanges.h"
#include "model/verdicts/Verdicts.h"

#include <algorithm>

namespace benchtrail {
namespace {

constexpr std::size_t windowSize = 256;
/// Changes in this many values at the end of a window are left to the next window, which also sees
/// the values after them.
constexpr std::size_t margin = 48;
/// Two windows may place one step a little differently.
constexpr std::size_t placementSlack = 8;
/// The default threshold for a noisy series, which a rule can override. Real machines wander by
/// less than this without any cause.
constexpr double leastNoisyChange = 0.02;

Detection detectExact(Values values, const Thresholds &thresholds, double fallback)
{
    Detection detection;
    std::size_t anchor = 0;
    for (std::size_t i = 1; i < values.size(); ++i) {
        if (thresholds.exceededBy(values[i - 1], values[i], fallback))
            detection.changes.push_back({FindingType::Step, i - 1, i, values[i - 1], values[i]});
        else if (thresholds.exceededBy(values[anchor], values[i], fallback))
            detection.changes.push_back({FindingType::Drift, anchor, i, values[anchor], values[i]});
        else if (values[i] != values[anchor])
            continue;
        anchor = i;
    }
    detection.settledCount = detection.changes.size();
    detection.checkpoint = {.windowStart = anchor, .valuesRead = values.empty() ? 0 : anchor + 1};
    return detection;
}

Detection detectNoisy(Values values, const Thresholds &thresholds, double fallback,
                      std::size_t overlap)
{
    Detection detection;
    Checkpoint &at = detection.checkpoint;
    at.overlap = overlap;
    while (true) {
        const std::size_t start = at.windowStart;
        const bool isLast = values.size() <= start + windowSize;
        const Values window = values.subspan(start, isLast ? std::dynamic_extent : windowSize);
        const std::size_t horizon = isLast ? window.size() : windowSize - margin;
        std::size_t next = windowSize - 2 * margin;
        std::size_t ruledOn = horizon - placementSlack;

        for (Change change : findNoisyChanges(window, thresholds, fallback)) {
            const bool isDrift = change.type == FindingType::Drift;
            if (change.index < at.overlap || (isDrift ? change.previous : change.index) >= horizon)
                continue;
            if (change.index >= horizon && change.previous >= next) {
                // A drift that may go on is left whole to the next window.
                ruledOn = std::min(ruledOn, change.previous);
                continue;
            }
            next = std::max(next, change.index);
            change.previous += start;
            change.index += start;
            detection.changes.push_back(change);
        }
        if (isLast)
            return detection;
        detection.settledCount = detection.changes.size();
        at = {start + next, ruledOn > next ? ruledOn - next : 0, start + windowSize + 1};
    }
}

} // namespace

Detection detectChanges(Values values, const Series &series, const Thresholds &thresholds,
                        std::size_t overlap)
{
    return series.kind == Kind::Exact ? detectExact(values, thresholds, defaultThreshold(series))
                                      : detectNoisy(values, thresholds, leastNoisyChange, overlap);
}

} // namespace benchtrail
