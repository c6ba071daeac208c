#pragma once

#include <optional>
#include <string_view>

namespace benchtrail {

/// Returns after / before - 1, or nothing if that is not finite, as when `before` is zero.
std::optional<double> relativeChange(double before, double after);
/// The size of a change, for ranking. Doubling and halving are equally large, and a change from or
/// to zero or across it is the largest.
double magnitude(double before, double after);

/// An improvement by this factor or more is usually a benchmark that no longer does its work.
inline constexpr double suspiciousFactor = 3;

/// The numbers are stored in the database.
enum class FindingType { Step = 0, Drift = 1, Golden = 2 };

std::string_view nameOf(FindingType type);

/// A finding as detection sees it: indices into a list of values.
struct Change
{
    FindingType type = FindingType::Step;
    /// The indices of the last value at the old level and the first at the new one. For a step they
    /// are adjacent.
    std::size_t previous = 0;
    std::size_t index = 0;
    double before = 0;
    double after = 0;
    bool provisional = false;
    /// The standard deviation on the noisier side of the change, as a fraction.
    double noise = 0;

    bool operator==(const Change &) const = default;
};

} // namespace benchtrail
