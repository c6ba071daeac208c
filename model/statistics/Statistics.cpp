#include "model/statistics/Statistics.h"

#include <algorithm>
#include <cmath>

namespace benchtrail {

double quantile(Values values, double fraction)
{
    if (values.size() == 1)
        return values.front();
    std::vector<double> copy(values.begin(), values.end());
    const double rank = fraction * static_cast<double>(copy.size() - 1);
    const auto below = copy.begin() + static_cast<std::ptrdiff_t>(rank);
    std::nth_element(copy.begin(), below, copy.end());
    const double weight = rank - std::floor(rank);
    if (weight == 0)
        return *below;
    return std::lerp(*below, *std::min_element(below + 1, copy.end()), weight);
}

double median(Values values)
{
    return quantile(values, 0.5);
}

double robustDeviation(Values values)
{
    const double centre = median(values);
    std::vector<double> distances;
    distances.reserve(values.size());
    for (const double value : values)
        distances.push_back(std::abs(value - centre));
    return 1.4826 * median(distances);
}

RelativeScale::RelativeScale(Values values)
{
    const auto [least, most] = std::ranges::minmax(values);
    const double largest = std::max(std::abs(least), std::abs(most));
    m_isLogarithmic = least > 0;
    m_unit = largest > 0 ? largest : 1;
}

double RelativeScale::apply(double value) const
{
    return m_isLogarithmic ? std::log(value / m_unit) : value / m_unit;
}

std::vector<double> RelativeScale::apply(Values values) const
{
    std::vector<double> scaled(values.size());
    std::ranges::transform(values, scaled.begin(), [this](double value) { return apply(value); });
    return scaled;
}

double RelativeScale::undo(double scaled) const
{
    return m_unit * (m_isLogarithmic ? std::exp(scaled) : scaled);
}

std::vector<double> distancesAtLag(Values values, std::size_t lag)
{
    std::vector<double> distances;
    distances.reserve(values.size());
    for (std::size_t i = lag; i < values.size(); ++i)
        distances.push_back(std::abs(values[i] - values[i - lag]));
    return distances;
}

} // namespace benchtrail
