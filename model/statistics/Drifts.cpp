#include "model/statistics/Drifts.h"

#include <algorithm>
#include <cmath>

namespace benchtrail {
namespace {

constexpr std::size_t shortestDrift = 15;
/// A drift must be at least this high on the relative scale, and this many standard deviations.
constexpr double leastHeight = 0.03;
constexpr double leastDeviations = 3;
/// The penalties for a step and a ramp: each must improve the fit by this many noise variances.
constexpr double costOfStep = 12;
constexpr double costOfRamp = 26;
constexpr std::size_t mostStepsReplaced = 12;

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

/// The sum of the squared residuals, in variances. Each is capped, so that an outlier costs the
/// same however far out it lies.
double misfit(Values residuals, double deviation)
{
    double sum = 0;
    for (const double residual : residuals)
        sum += std::min(residual * residual / (deviation * deviation), 9.0);
    return sum;
}

/// The factor by which autocorrelation overstates the evidence in a sum of squares.
double redundancy(Values residuals, double deviation)
{
    double squares = 0;
    double products = 0;
    double previous = 0;
    for (const double residual : residuals) {
        const double clipped = std::clamp(residual / deviation, -3.0, 3.0);
        squares += clipped * clipped;
        products += clipped * previous;
        previous = clipped;
    }
    const double correlation = std::clamp(
        1.2 * products / std::max(squares, static_cast<double>(residuals.size())), 0.0, 0.9);
    return (1 + correlation) / (1 - correlation);
}

struct Candidate
{
    Ramp ramp;
    /// The half-open range of values that the ramp was fitted to.
    std::size_t begin = 0;
    std::size_t end = 0;
    double gain = 0;
};

class DriftFinder
{
public:
    explicit DriftFinder(Values scaled)
        : m_scaled(scaled),
          m_deviation(std::max(quantile(distancesAtLag(scaled, 1), 0.75) / 1.627, 1e-6)),
          m_tamed(withoutOutliers(scaled, m_deviation))
    {
    }

    /// Whether the jump to this value dwarfs all movement around it. A ramp may not cross such a
    /// jump.
    bool isSharp(std::size_t index) const
    {
        constexpr std::size_t side = 3;
        if (index < side || index >= m_tamed.size())
            return false;
        const double jump = std::abs(m_tamed[index] - m_tamed[index - 1]);
        if (jump < 6 * m_deviation)
            return false;
        const auto [lowBefore, highBefore] =
            std::ranges::minmax(Values(m_tamed).subspan(index - side, side));
        const auto [lowAfter, highAfter] = std::ranges::minmax(
            Values(m_tamed).subspan(index, std::min(side, m_tamed.size() - index)));
        // Two outliers beside each other jump too, but their level does not last.
        constexpr std::size_t wider = 7;
        const double lasting =
            median(m_scaled.subspan(index, std::min(wider, m_scaled.size() - index)))
            - median(m_scaled.first(index).last(std::min(wider, index)));
        return jump > 1.5 * std::max(highBefore - lowBefore, highAfter - lowAfter)
               && std::abs(lasting) > 0.7 * jump;
    }

    /// Returns the ramp that explains some adjacent levels better than their steps do, if there is
    /// one. `bounds` holds the start of each level, then the end of the last.
    std::optional<Candidate> rampAcross(std::span<const std::size_t> bounds) const
    {
        const std::size_t begin = bounds.front();
        std::optional<Ramp> ramp =
            fitRamp(Values(m_tamed).subspan(begin, bounds.back() - begin), shortestDrift);
        if (!ramp
            || std::abs(ramp->after - ramp->before)
                   < std::max(leastHeight, leastDeviations * m_deviation))
            return std::nullopt;
        // Values that climb and then fall back at once are a sawtooth, as a garbage collector
        // makes.
        const std::size_t end = bounds.back();
        if (end < m_tamed.size() && begin + ramp->to + shortestDrift / 2 >= end
            && (m_tamed[end] - m_tamed[end - 1]) / (ramp->after - ramp->before) < -0.5)
            return std::nullopt;
        ramp->from += begin;
        ramp->to += begin;

        std::vector<double> offStairs;
        std::vector<double> offRamp;
        for (std::size_t b = 1, i = begin; b < bounds.size(); ++b) {
            for (const double level = median(m_scaled.subspan(i, bounds[b] - i)); i < bounds[b];
                 ++i) {
                offStairs.push_back(m_scaled[i] - level);
                offRamp.push_back(m_scaled[i] - ramp->at(i));
            }
        }
        const double scatter = robustDeviation(offRamp);
        if (scatter
            > std::max(2 * m_deviation, std::abs(ramp->after - ramp->before) / 10)) // it wanders
            return std::nullopt;
        const double deviation =
            std::max(m_deviation, std::min(robustDeviation(offStairs), scatter));
        double gain = misfit(offStairs, deviation) - misfit(offRamp, deviation);
        if (gain > 0)
            gain /= redundancy(offRamp, deviation);
        gain += costOfStep * static_cast<double>(bounds.size() - 2) - costOfRamp;
        return gain > 0 ? std::optional(Candidate{*ramp, begin, bounds.back(), gain})
                        : std::nullopt;
    }

private:
    Values m_scaled;
    double m_deviation;
    std::vector<double> m_tamed;
};

} // namespace

std::vector<Ramp> findDrifts(Values scaled, std::span<const Change> steps)
{
    const DriftFinder finder(scaled);
    std::vector<std::size_t> bounds = {0};
    for (std::size_t i = 1; i < scaled.size(); ++i) {
        if (finder.isSharp(i) || std::ranges::find(steps, i, &Change::index) != steps.end())
            bounds.push_back(i);
    }
    bounds.push_back(scaled.size());

    std::vector<Candidate> candidates;
    for (std::size_t first = 0; first + 1 < bounds.size(); ++first) {
        for (std::size_t last = first + 1;
             last < bounds.size() && last - first <= mostStepsReplaced + 1; ++last) {
            if (const auto candidate =
                    finder.rampAcross(std::span(bounds).subspan(first, last - first + 1)))
                candidates.push_back(*candidate);
            if (finder.isSharp(bounds[last]))
                break;
        }
    }

    std::ranges::stable_sort(candidates, std::greater(), &Candidate::gain);
    std::vector<Candidate> chosen;
    std::vector<Ramp> drifts;
    for (const Candidate &candidate : candidates) {
        if (std::ranges::none_of(chosen, [&](const Candidate &other) {
                return other.begin < candidate.end && candidate.begin < other.end;
            })) {
            chosen.push_back(candidate);
            drifts.push_back(candidate.ramp);
        }
    }
    std::ranges::sort(drifts, {}, &Ramp::from);
    return drifts;
}

} // namespace benchtrail
