#include "model/statistics/Statistics.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace benchtrail {
namespace {

double medianOfThree(double a, double b, double c)
{
    return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

/// Moves the values that pass the test to the front, and returns their number. Unlike
/// std::partition it does not branch on the test, which would be mispredicted half of the time on
/// noise.
template <typename Test>
std::size_t moveToFront(std::span<double> values, const Test &test)
{
    std::size_t count = 0;
    for (double &place : values) {
        const double value = place;
        place = values[count];
        values[count] = value;
        count += test(value) ? 1U : 0U;
    }
    return count;
}

/// A quickselect with the effect of std::nth_element, to which it falls back after too many poor
/// pivots.
void select(std::span<double> values, std::size_t rank)
{
    for (auto rounds = 2 * std::bit_width(values.size()); values.size() > 1; --rounds) {
        if (rounds == 0)
            return std::nth_element(
                values.begin(), values.begin() + static_cast<std::ptrdiff_t>(rank), values.end());
        const double pivot =
            medianOfThree(values.front(), values[values.size() / 2], values.back());
        std::size_t low = moveToFront(values, [pivot](double value) { return value < pivot; });
        if (low == 0) {
            low = moveToFront(values, [pivot](double value) { return value <= pivot; });
            if (rank < low)
                return;
        }
        if (rank < low) {
            values = values.first(low);
        } else {
            values = values.subspan(low);
            rank -= low;
        }
    }
}

double quantileInPlace(std::span<double> values, double fraction)
{
    const double rank = fraction * static_cast<double>(values.size() - 1);
    const auto below = static_cast<std::size_t>(rank);
    select(values, below);
    const double weight = rank - static_cast<double>(below);
    if (weight == 0)
        return values[below];
    return std::lerp(values[below], std::ranges::min(values.subspan(below + 1)), weight);
}

} // namespace

double quantile(Values values, double fraction)
{
    if (values.size() == 1)
        return values.front();
    std::array<double, 256> few;
    if (values.size() <= few.size())
        return quantileInPlace({few.begin(), std::copy(values.begin(), values.end(), few.begin())},
                               fraction);
    std::vector<double> many(values.begin(), values.end());
    return quantileInPlace(many, fraction);
}

double median(Values values)
{
    // A fast path, since smoothing takes the median of five at every point. The minimum and the
    // maximum of the first four values cannot be that median.
    if (values.size() == 5)
        return medianOfThree(
            std::max(std::min(values[0], values[1]), std::min(values[2], values[3])),
            std::min(std::max(values[0], values[1]), std::max(values[2], values[3])), values[4]);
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
