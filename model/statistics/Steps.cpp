#include "model/statistics/Steps.h"

#include "model/statistics/Partition.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace benchtrail {
namespace {

/// A level is taken from at most this many values next to the step.
constexpr std::size_t levelSpan = 50;
/// A step is certain when either t-statistic reaches its threshold: that of the clipped values, or
/// that of their affinity to the two levels. See scoreOf().
constexpr double sureByClipped = 5;
constexpr double sureByAffinity = 6.5;
/// The longest departure from a level that can be a burst of noise: inside the series, and at
/// either end of it.
constexpr std::size_t longestBurst = 20;
constexpr std::size_t longestBurstAtEnd = 8;
constexpr std::size_t shortestLevel = 4;
constexpr int relocationRounds = 3;

/// Student's t of a feature that is scaled to a variance near 1. A prior of five values with that
/// variance keeps a few equal values, such as rounding produces, from looking certain.
template <typename Feature>
double tStatistic(Values earlier, Values later, const Feature &feature)
{
    constexpr double imagined = 5;
    double squares = imagined;
    const auto meanOf = [&](Values side) {
        double mean = 0;
        double count = 0;
        for (const double value : side) {
            const double x = feature(value);
            const double offset = x - mean;
            mean += offset / ++count;
            squares += offset * (x - mean);
        }
        return mean;
    };
    const double before = meanOf(earlier);
    const double distance = std::abs(meanOf(later) - before);
    const auto n1 = static_cast<double>(earlier.size());
    const auto n2 = static_cast<double>(later.size());
    return distance / std::sqrt(squares / (n1 + n2 - 2 + imagined) * (1 / n1 + 1 / n2));
}

/// What is left of the values once their levels are taken away.
struct Residuals
{
    std::vector<double> values;
    /// Two estimates of the standard deviation: from the 70th percentile of the residuals' sizes,
    /// and from their median.
    double deviation = 0;
    double closeDeviation = 0;
    /// How much autocorrelation widens the error of a mean.
    double inflation = 1;

    void measure()
    {
        constexpr double least = 1e-6;
        std::vector<double> sizes(values.size());
        std::ranges::transform(values, sizes.begin(), [](double value) { return std::abs(value); });
        deviation = std::max(quantile(sizes, 0.7) / 1.036, least);
        closeDeviation = std::max(median(sizes) / 0.674, least);

        double squares = least * least;
        double products = 0;
        double previous = 0;
        for (const double value : values) {
            const double clipped = std::clamp(value, -1.5 * deviation, 1.5 * deviation);
            squares += clipped * clipped;
            products += clipped * previous;
            previous = clipped;
        }
        // Clipping and fitted levels both hide some of the correlation.
        const double correlation = std::clamp(1.2 * products / squares, 0.0, 0.9);
        inflation = std::sqrt((1 + correlation) / (1 - correlation));
    }
};

/// Starts with too many steps, and drops the weakest until all that remain are certain. The noise
/// is estimated again after each drop, since the variation that a dropped step explained is now
/// noise.
class StepPruner
{
public:
    StepPruner(Values values, Values scaled, const Matters &matters)
        : m_values(values), m_scaled(scaled), m_matters(matters), m_bounds(partition(scaled))
    {
    }

    std::vector<Change> run()
    {
        for (int round = 0; m_bounds.size() > 2;) {
            fitLevels();
            if (!dropBurst() && !dropWeakestStep()
                && !(round++ < relocationRounds && relocateSteps()))
                break;
        }
        std::vector<Change> steps;
        for (std::size_t b = 1; b + 1 < m_bounds.size(); ++b)
            steps.push_back({FindingType::Step, m_bounds[b] - 1, m_bounds[b],
                             median(before(m_values, b)), median(after(m_values, b))});
        return steps;
    }

private:
    std::size_t lengthOf(std::size_t segment) const
    {
        return m_bounds[segment + 1] - m_bounds[segment];
    }
    Values segmentOf(Values all, std::size_t segment) const
    {
        return all.subspan(m_bounds[segment], lengthOf(segment));
    }
    Values before(Values all, std::size_t b) const
    {
        return segmentOf(all, b - 1).last(std::min(levelSpan, lengthOf(b - 1)));
    }
    Values after(Values all, std::size_t b) const
    {
        return segmentOf(all, b).first(std::min(levelSpan, lengthOf(b)));
    }
    void drop(std::size_t b) { m_bounds.erase(m_bounds.begin() + static_cast<std::ptrdiff_t>(b)); }

    void fitLevels()
    {
        m_levels.clear();
        m_noise.values.clear();
        for (std::size_t segment = 0; segment + 1 < m_bounds.size(); ++segment) {
            m_levels.push_back(median(segmentOf(m_scaled, segment)));
            for (const double value : segmentOf(m_scaled, segment))
                m_noise.values.push_back(value - m_levels.back());
        }
        m_noise.measure();
    }

    /// Scores the step at bound `b`. The score is at least 1 if the step is certain and large
    /// enough.
    double scoreOf(std::size_t b) const
    {
        const Values earlier = before(m_scaled, b);
        const Values later = after(m_scaled, b);
        const double from = median(earlier);
        const double to = median(later);
        // Both sides are clipped alike, so two-level noise whose mix varies by chance is no step.
        const double reach = std::abs(to - from) / 2 + 0.8 * m_noise.deviation;
        const auto clipped = [&](double value) {
            return std::clamp(value - (from + to) / 2, -reach, reach) / m_noise.deviation;
        };
        // The affinity says which of the two levels a value is near, if either. Frequent outliers
        // do not disturb it.
        const double width = std::max(1.5 * m_noise.closeDeviation, 0.3 * std::abs(to - from));
        const auto nearness = [&](double distance) {
            return 1 / (1 + distance * distance / (width * width));
        };
        const auto affinity = [&](double value) {
            return 3 * (nearness(value - to) - nearness(value - from));
        };

        const double score = std::max(tStatistic(earlier, later, clipped) / sureByClipped,
                                      tStatistic(earlier, later, affinity) / sureByAffinity)
                             / m_noise.inflation;
        return m_matters(median(before(m_values, b)), median(after(m_values, b)))
                   ? score
                   : std::min(score, 1.0) / 2;
    }

    bool dropWeakestStep()
    {
        std::size_t weakest = 0;
        double weakestScore = 1;
        for (std::size_t b = 1; b + 1 < m_bounds.size(); ++b) {
            if (const double score = scoreOf(b); score < weakestScore) {
                weakest = b;
                weakestScore = score;
            }
        }
        if (weakest > 0)
            drop(weakest);
        return weakest > 0;
    }

    /// Whether the segment is only a burst of noise: a short departure from a level, in a series
    /// that strays as far at other times too.
    bool isBurst(std::size_t segment) const
    {
        const bool isFirst = segment == 0;
        const bool isLast = segment + 1 == m_levels.size();
        const std::size_t length = lengthOf(segment);
        const double fromPrevious = m_levels[segment] - m_levels[isFirst ? 1 : segment - 1];
        const double fromNext = isLast ? fromPrevious : m_levels[segment] - m_levels[segment + 1];
        const double height = std::min(std::abs(fromPrevious), std::abs(fromNext));
        const bool returns = std::abs(fromPrevious - fromNext) < 0.2 * height;
        if (length < shortestLevel && !isLast)
            return true;
        if (length > (isFirst || isLast ? longestBurstAtEnd : longestBurst)
            || (!returns && length > shortestLevel))
            return false;
        const auto straysAsFar = [&](double residual) {
            return residual * std::copysign(1, fromPrevious) > 0.6 * height;
        };
        return static_cast<double>(std::ranges::count_if(m_noise.values, straysAsFar))
               >= 0.4 * static_cast<double>(length);
    }

    bool dropBurst()
    {
        std::optional<std::size_t> shortest;
        for (std::size_t segment = 0; segment < m_levels.size(); ++segment) {
            if (isBurst(segment) && (!shortest || lengthOf(segment) < lengthOf(*shortest)))
                shortest = segment;
        }
        if (!shortest)
            return false;
        // Merge the burst into the neighbour with the nearer level. The remaining step is tested
        // later.
        const std::size_t burst = *shortest;
        const auto distanceTo = [&](std::size_t other) {
            return std::abs(m_levels[other] - m_levels[burst]);
        };
        const bool joinsNext =
            burst == 0
            || (burst + 1 < m_levels.size() && distanceTo(burst + 1) < distanceTo(burst - 1));
        drop(joinsNext ? burst + 1 : burst);
        return true;
    }

    /// Moves each step to where it best separates its two levels. Returns true if any step moved.
    bool relocateSteps()
    {
        const auto loss = [&](double residual) {
            return std::log1p(std::pow(residual / (2.5 * m_noise.deviation), 2));
        };
        bool hasMoved = false;
        for (std::size_t b = 1; b + 1 < m_bounds.size(); ++b) {
            const double from = median(before(m_scaled, b));
            const double to = median(after(m_scaled, b));
            double cost = 0;
            double bestCost = std::numeric_limits<double>::max();
            std::size_t best = m_bounds[b];
            for (std::size_t i = m_bounds[b - 1]; i + 1 < m_bounds[b + 1]; ++i) {
                cost += loss(m_scaled[i] - from) - loss(m_scaled[i] - to);
                if (cost < bestCost - 1e-9) {
                    bestCost = cost;
                    best = i + 1;
                }
            }
            hasMoved = hasMoved || best != m_bounds[b];
            m_bounds[b] = best;
        }
        return hasMoved;
    }

    Values m_values;
    Values m_scaled;
    const Matters &m_matters;
    /// The start of each segment, then the number of values.
    std::vector<std::size_t> m_bounds;
    std::vector<double> m_levels;
    Residuals m_noise;
};

} // namespace

std::vector<Change> findSteps(Values values, Values scaled, const Matters &matters)
{
    return StepPruner(values, scaled, matters).run();
}

} // namespace benchtrail
