#pragma once

#include "model/base/Time.h"

#include <optional>
#include <string_view>

namespace benchtrail {

/// Reads the dates of one column, in which the day may come before the month or after it.
class DateStyle
{
public:
    /// Learns the order from a cell that shows it. 31/01/2025 does, but 01/02/2025 does not.
    void learn(std::string_view cell);
    /// Returns nothing if the cell is not a date, or if the order of its day and month is
    /// ambiguous.
    std::optional<Time> read(std::string_view cell) const;

private:
    bool m_sawDayFirst = false;
    bool m_sawMonthFirst = false;
};

} // namespace benchtrail
