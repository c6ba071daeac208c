#pragma once

#include <span>
#include <vector>

namespace benchtrail {

using Values = std::span<const double>;

/// Interpolates linearly between the two nearest ranks. The values must not be empty.
double quantile(Values values, double fraction);
double median(Values values);

/// Estimates the standard deviation from the median absolute deviation.
double robustDeviation(Values values);

/// The "relative scale", on which equal distances are equal ratios. It takes logarithms; if any
/// value is zero or negative, it uses fractions of the largest magnitude instead.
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

/// Returns the absolute differences between values that are `lag` positions apart.
std::vector<double> distancesAtLag(Values values, std::size_t lag);

} // namespace benchtrail
