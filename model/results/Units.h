#pragma once

#include "model/results/Series.h"

namespace benchtrail {

namespace units {
inline constexpr const char *seconds = "s";
inline constexpr const char *bytes = "B";
inline constexpr const char *count = "count";
inline constexpr const char *bytesPerSecond = "B/s";
inline constexpr const char *flopsPerSecond = "FLOP/s";
inline constexpr const char *perSecond = "1/s";
} // namespace units

/// A unit as written, reduced to its base unit. An unknown unit is its own base.
struct Unit
{
    std::string base;
    double multiplier = 1;
    /// Kept apart from the multiplier: dividing by 1000 rounds correctly, multiplying by 0.001 may
    /// not.
    double divisor = 1;

    double toBase(double value) const { return value * multiplier / divisor; }
};

Unit parseUnit(std::string_view written);

struct Quantity
{
    double value = 0;
    /// A base unit, or empty for a bare number.
    std::string unit;
};

/// Reads "0.5 ms", "2MiB" or "12".
std::optional<Quantity> parseQuantity(std::string_view text);

/// Parses "3%" as 0.03. Returns nothing if the number is negative or has no percent sign.
std::optional<double> parsePercentage(std::string_view text);

bool isBaseUnit(std::string_view unit);
bool isRate(std::string_view baseUnit);

/// The metric of a number that comes with a unit and no name.
std::string metricOfUnit(std::string_view baseUnit);

/// The direction that the unit or the name implies, or none.
Better impliedBetter(std::string_view metric, std::string_view baseUnit);
Kind impliedKind(std::string_view metric, std::string_view baseUnit);

} // namespace benchtrail
