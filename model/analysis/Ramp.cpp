#include "model/analysis/Ramp.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

namespace benchtrail {
namespace {

constexpr std::size_t shortestDrift = 10;
/// What a further step must gain, in noise variances, and what a ramp must gain over one step.
constexpr double costOfStep = 6;
constexpr double costOfRamp = 14;

/// Level up to `from`, straight to `to`, level after.
struct Ramp
{
    std::size_t from = 0;
    std::size_t to = 0;
    double squaredError = std::numeric_limits<double>::infinity();
    double before = 0;
    double after = 0;
};

/// Pulls outliers to within three deviations of their neighbours, so that least squares can be
/// used.
std::vector<double> withoutOutliers(Values values, double deviation)
{
    std::vector<double> tamed(values.size());
    const std::size_t span = std::min<std::size_t>(5, values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::size_t first = std::min(i - std::min<std::size_t>(i, 2), values.size() - span);
        const double centre = median(values.subspan(first, span));
        tamed[i] = std::clamp(values[i], centre - 3 * deviation, centre + 3 * deviation);
    }
    return tamed;
}

double squaredErrorOfLevel(Values values)
{
    double mean = 0;
    for (const double value : values)
        mean += value / static_cast<double>(values.size());
    double error = 0;
    for (const double value : values)
        error += (value - mean) * (value - mean);
    return error;
}

/// The least-squares ramp among those that rise across both `firstStep` and `lastStep`.
Ramp fitRamp(Values values, std::size_t firstStep, std::size_t lastStep)
{
    const auto count = static_cast<double>(values.size());
    std::vector<double> sum = {0};
    std::vector<double> moment = {0};
    for (std::size_t i = 0; i < values.size(); ++i) {
        sum.push_back(sum.back() + values[i]);
        moment.push_back(moment.back() + static_cast<double>(i) * values[i]);
    }
    const double total = squaredErrorOfLevel(values);

    Ramp best;
    for (std::size_t from = 0; from < firstStep; ++from) {
        for (std::size_t to = std::max(lastStep, from + shortestDrift); to < values.size(); ++to) {
            // Regresses the values on a shape that is 0 up to `from` and 1 from `to`.
            const auto rise = static_cast<double>(to - from);
            const auto tail = static_cast<double>(values.size() - to);
            const double shapeSum = (rise - 1) / 2 + tail;
            const double shapeSquares = (rise - 1) * (2 * rise - 1) / (6 * rise) + tail;
            const double product =
                (moment[to] - moment[from] - static_cast<double>(from) * (sum[to] - sum[from]))
                    / rise
                + sum.back() - sum[to];
            const double covariance = product - shapeSum * sum.back() / count;
            const double height = covariance / (shapeSquares - shapeSum * shapeSum / count);
            const double error = total - height * covariance;
            if (error < best.squaredError) {
                const double before = (sum.back() - height * shapeSum) / count;
                best = {from, to, error, before, before + height};
            }
        }
    }
    return best;
}

bool rises(const Change &change)
{
    return change.after > change.before;
}

class DriftFinder
{
public:
    DriftFinder(const std::vector<Change> &steps, Values values, Values scaled)
        : m_steps(steps), m_values(values), m_scaled(scaled),
          m_deviation(std::max(quantile(distancesAtLag(scaled, 1), 0.75) / 1.627, 1e-6)),
          m_tamed(withoutOutliers(scaled, m_deviation))
    {
    }

    /// The drift that explains steps `first` to `last` better than they do, using no value before
    /// `start`.
    std::optional<Change> drift(std::size_t first, std::size_t last, std::size_t start) const
    {
        const std::size_t end =
            last + 1 < m_steps.size() ? m_steps[last + 1].index : m_values.size();
        const Values stretch = Values(m_tamed).subspan(start, end - start);
        double stairs = 0;
        std::size_t levelStart = start;
        for (std::size_t s = first; s <= last + 1; ++s) {
            const std::size_t levelEnd = s <= last ? m_steps[s].index : end;
            stairs +=
                squaredErrorOfLevel(Values(m_tamed).subspan(levelStart, levelEnd - levelStart));
            levelStart = levelEnd;
        }
        const Ramp ramp =
            fitRamp(stretch, m_steps[first].index - start, m_steps[last].index - start);
        const double variance =
            std::max(m_deviation * m_deviation,
                     std::min(stairs, ramp.squaredError) / static_cast<double>(stretch.size()));
        const double allowance =
            costOfStep * static_cast<double>(last - first) - (first == last ? costOfRamp : 0);
        if (!(ramp.squaredError < stairs + allowance * variance))
            return std::nullopt;
        return Change{FindingType::Drift, start + ramp.from, start + ramp.to, valueAt(ramp.before),
                      valueAt(ramp.after)};
    }

private:
    /// Undoes the relative scale.
    double valueAt(double scaled) const
    {
        const auto [least, most] = std::ranges::minmax(m_values);
        return least > 0 ? m_values.front() * std::exp(scaled - m_scaled.front())
                         : scaled * std::max(-least, most);
    }

    const std::vector<Change> &m_steps;
    Values m_values;
    Values m_scaled;
    double m_deviation;
    std::vector<double> m_tamed;
};

} // namespace

std::vector<Change> withDrifts(const std::vector<Change> &steps, Values values, Values scaled)
{
    if (steps.empty())
        return {};
    const DriftFinder finder(steps, values, scaled);
    std::vector<Change> changes;
    for (std::size_t first = 0; first < steps.size();) {
        std::size_t last = first;
        while (last + 1 < steps.size() && rises(steps[last + 1]) == rises(steps[first]))
            ++last;
        const std::size_t start = changes.empty() ? 0 : changes.back().index;
        std::optional<Change> drift = finder.drift(first, last, start);
        while (!drift && last > first)
            drift = finder.drift(first, --last, start);
        changes.push_back(drift.value_or(steps[first]));
        first = last + 1;
    }
    return changes;
}

} // namespace benchtrail
