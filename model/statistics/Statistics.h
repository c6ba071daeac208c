#pragma once

#include <span>
#include <vector>

namespace benchtrail {

using Values = std::span<const double>;

/// Interpolates between neighbours. The values must not be empty.
double quantile(Values values, double fraction);
double median(Values values);

/// The standard deviation that the median absolute deviation implies.
double robustDeviation(Values values);

/// A scale on which equal distances are equal ratios: logarithms, or where a value is not
/// positive, fractions of the largest.
class RelativeScale
{
public:
    /// The values must not be empty.
    explicit RelativeScale(Values values);

    double apply(double value) const;
    std::vector<double> apply(Values values) const;
    double undo(double scaled) const;

private:
    bool m_isLogarithmic;
    double m_unit;
};

/// The distances between values that lie `lag` apart.
std::vector<double> distancesAtLag(Values values, std::size_t lag);

} // namespace benchtrail
