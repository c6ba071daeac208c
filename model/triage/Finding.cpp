#include "model/triage/Finding.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>

namespace benchtrail {

std::string_view nameOf(FindingType type)
{
    static constexpr std::array names = {"step", "drift", "golden"};
    return names.at(static_cast<std::size_t>(type));
}

std::string_view nameOf(Direction direction)
{
    return direction == Direction::Regression ? "regression" : "improvement";
}

Direction directionOf(double before, double after, Better better)
{
    return (after > before) == (better == Better::Higher) ? Direction::Improvement
                                                          : Direction::Regression;
}

std::optional<double> relativeChange(double before, double after)
{
    const double change = after / before - 1;
    return std::isfinite(change) ? std::optional(change) : std::nullopt;
}

double magnitude(double before, double after)
{
    if (before == after)
        return 0;
    if (before == 0 || after / before <= 0)
        return std::numeric_limits<double>::max();
    return std::abs(std::log(after / before));
}

void sortWorstFirst(std::vector<Finding> &findings)
{
    std::ranges::stable_sort(findings, {}, [](const Finding &finding) {
        return std::tuple(finding.direction, finding.recoveredAt.has_value(), finding.provisional,
                          finding.type == FindingType::Golden,
                          -magnitude(finding.before, finding.after));
    });
}

} // namespace benchtrail
