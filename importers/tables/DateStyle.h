#pragma once

#include "model/base/Time.h"

#include <optional>
#include <string_view>

namespace benchtrail {

/// Reads the dates of one column, in which the day may come before the month or after it.
class DateStyle
{
public:
    /// Notes a cell that settles the order, as 31/01/2025 does and 01/02/2025 does not.
    void learn(std::string_view cell);
    /// Nothing if it is no date, or could be two.
    std::optional<Time> read(std::string_view cell) const;

private:
    bool m_sawDayFirst = false;
    bool m_sawMonthFirst = false;
};

} // namespace benchtrail
