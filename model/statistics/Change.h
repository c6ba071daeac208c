#pragma once

#include <optional>
#include <string_view>

namespace benchtrail {

/// after / before - 1, or nothing from a zero.
std::optional<double> relativeChange(double before, double after);
/// Ranks changes, so that doubling and halving weigh the same and leaving zero weighs most.
double magnitude(double before, double after);

/// An improvement by this factor more often means that the work is no longer done.
inline constexpr double suspiciousFactor = 3;

/// The numbers are stored in the database.
enum class FindingType { Step = 0, Drift = 1, Golden = 2 };

std::string_view nameOf(FindingType type);

/// A finding as detection sees it: indices into a list of values.
struct Change
{
    FindingType type = FindingType::Step;
    /// The last value at the old level and the first at the new. A step's are neighbours.
    std::size_t previous = 0;
    std::size_t index = 0;
    double before = 0;
    double after = 0;
    bool provisional = false;
    /// The standard deviation on its noisier side, as a fraction.
    double noise = 0;

    bool operator==(const Change &) const = default;
};

} // namespace benchtrail
