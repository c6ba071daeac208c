#pragma once

#include "model/triage/Finding.h"
#include "model/verdicts/Comparison.h"

namespace benchtrail {

/// The unit that reads best for values of some size: ms for 0.255 s.
struct DisplayUnit
{
    std::string name;
    /// One of it, in base units.
    double size = 1;
};

DisplayUnit displayUnit(double typicalValue, std::string_view baseUnit);

/// Four significant digits and the unit; whole counts in full.
std::string formatValue(double value, std::string_view baseUnit);

/// "255.0 → 278.0 ms".
std::string formatTransition(double before, double after, std::string_view baseUnit);

/// "+9.0%".
std::string formatPercent(double fraction);

/// "▲ +9.0%"; a count gives its difference, and a change from zero says so.
std::string formatChange(double before, double after, std::string_view baseUnit);

/// "±4.0%" with its source where that is weak, or "exact".
std::string formatBand(const Row &row);

/// Both values of a row, or the one that it has.
std::string formatValues(const Row &row);

/// "step", "drift", "step, provisional", "step, recovered".
std::string formatType(const Finding &finding);

} // namespace benchtrail
