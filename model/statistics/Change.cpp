#include "model/statistics/Change.h"

#include <array>
#include <cmath>
#include <limits>

namespace benchtrail {

std::string_view nameOf(FindingType type)
{
    static constexpr std::array names = {"step", "drift", "golden"};
    return names.at(static_cast<std::size_t>(type));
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

} // namespace benchtrail
