#include "importers/tables/DateStyle.h"

#include "model/base/Pattern.h"

#include <fmt/format.h>

#include <optional>

namespace benchtrail {
namespace {

constexpr int monthsInYear = 12;

struct YearLastDate
{
    int first = 0;
    int second = 0;
    /// A date that is written with dots always has the day first.
    bool hasDots = false;
    std::string yearAndClock;
};

std::optional<YearLastDate> splitYearLast(std::string_view cell)
{
    if (cell.find_first_of("./-") > 2)
        return std::nullopt;
    static const Pattern pattern(R"(^(\d\d?)([./-])(\d\d?)\2(\d{4}(?:\D.*)?)$)");
    const Pattern::Groups parts = pattern.find(cell);
    if (parts.empty())
        return std::nullopt;
    return YearLastDate{std::stoi(parts[1]), std::stoi(parts[3]), parts[2] == ".", parts[4]};
}

} // namespace

void DateStyle::learn(std::string_view cell)
{
    if (const std::optional<YearLastDate> date = splitYearLast(cell)) {
        m_sawDayFirst = m_sawDayFirst || date->hasDots || date->first > monthsInYear;
        m_sawMonthFirst = m_sawMonthFirst || date->second > monthsInYear;
    }
}

std::optional<Time> DateStyle::read(std::string_view cell) const
{
    const std::optional<YearLastDate> date = splitYearLast(cell);
    if (!date)
        return parseTime(cell);
    if (m_sawDayFirst == m_sawMonthFirst && date->first != date->second)
        return std::nullopt;
    return parseTime(fmt::format(
        "{}-{}-{}{}", date->yearAndClock.substr(0, 4), m_sawDayFirst ? date->second : date->first,
        m_sawDayFirst ? date->first : date->second, date->yearAndClock.substr(4)));
}

} // namespace benchtrail
