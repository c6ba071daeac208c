#include "model/verdicts/Paired.h"

#include "model/results/Direction.h"
#include "model/statistics/Change.h"
#include "model/statistics/Statistics.h"

#include <algorithm>
#include <cmath>

namespace benchtrail {

namespace {

void findInterval(PairedRow &row, std::vector<double> changes)
{
    std::ranges::sort(changes);
    const auto count = static_cast<double>(changes.size());
    // The probability that exactly this many rounds fall below the true median.
    const auto chanceOf = [count](std::size_t rounds) {
        const auto below = static_cast<double>(rounds);
        return std::exp(std::lgamma(count + 1) - std::lgamma(below + 1)
                        - std::lgamma(count - below + 1) - count * std::log(2));
    };
    std::size_t dropped = 0;
    double tail = chanceOf(0);
    while (1 - 2 * (tail + chanceOf(dropped + 1)) >= wantedConfidence)
        tail += chanceOf(++dropped);
    row.change = median(changes);
    row.low = changes[dropped];
    row.high = changes[changes.size() - 1 - dropped];
    row.confidence = std::max(0.0, 1 - 2 * tail);
}

} // namespace

void judgePairs(PairedRow &row, std::span<const double> base, std::span<const double> head,
                double threshold)
{
    row.rounds = base.size();
    row.base = median(base);
    row.head = median(head);
    const auto moved = [&](double before, double after) {
        return directionOf(before, after, row.better) == Direction::Regression
                   ? Verdict::Regression
                   : Verdict::Improvement;
    };
    if (row.kind == Kind::Exact) {
        row.change = row.low = row.high = relativeChange(*row.base, *row.head);
        row.confidence = 1;
        const bool isSame =
            row.base == row.head || (row.change && std::abs(*row.change) < threshold);
        row.verdict = isSame ? Verdict::Unchanged : moved(*row.base, *row.head);
        return;
    }

    std::vector<double> changes;
    for (std::size_t i = 0; i < base.size(); ++i) {
        if (base[i] > 0 || base[i] == head[i])
            changes.push_back(base[i] > 0 ? head[i] / base[i] - 1 : 0);
    }
    row.verdict = changes.empty() ? Verdict::NotComparable : Verdict::Inconclusive;
    if (changes.empty())
        return;
    findInterval(row, std::move(changes));
    if (row.confidence < wantedConfidence)
        return;
    // The interval is tested after every round, which inflates false positives. It must therefore
    // clear half the threshold, not merely exclude zero.
    if (std::abs(*row.change) >= threshold
        && (*row.low > threshold / 2 || *row.high < -threshold / 2))
        row.verdict = moved(1, 1 + *row.change);
    else if (*row.low >= -threshold && *row.high <= threshold)
        row.verdict = Verdict::Unchanged;
}

} // namespace benchtrail
