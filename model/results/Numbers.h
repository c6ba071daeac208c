#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace benchtrail {

/// The unit that reads best for values of some size: ms for 0.255 s.
struct DisplayUnit
{
    std::string name;
    /// The size of this unit in base units: 0.001 for ms.
    double size = 1;
};

DisplayUnit displayUnit(double typicalValue, std::string_view baseUnit);

/// Four significant digits and the unit; whole counts in full.
std::string formatValue(double value, std::string_view baseUnit);

/// "255.0 → 278.0 ms".
std::string formatTransition(double before, double after, std::string_view baseUnit);

/// "+9.0%".
std::string formatPercent(double fraction);
/// Formats a size without a plus sign, as in "9.0%". Returns an empty string for no value.
std::string formatFraction(std::optional<double> fraction);

/// "▲ +9.0%"; a count gives its difference, and a change from zero says so.
std::string formatChange(double before, double after, std::string_view baseUnit);

} // namespace benchtrail
