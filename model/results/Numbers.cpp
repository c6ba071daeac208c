#include "model/results/Numbers.h"

#include "model/base/Text.h"
#include "model/results/Units.h"
#include "model/statistics/Change.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace benchtrail {
namespace {

bool isWholeCount(double value, std::string_view unit)
{
    return (unit.empty() || unit == units::count || unit == "B") && std::abs(value) < 1e15
           && value == std::round(value);
}

std::string formatNumber(double value, const DisplayUnit &unit)
{
    const double scaled = value / unit.size;
    const double size = std::abs(scaled);
    if (size == 0)
        return "0";
    if (size >= 1e15 || size < 1e-4)
        return fmt::format("{:.3e}", scaled);
    if (size >= 999.95 || isWholeCount(scaled, unit.name))
        return withThousands(std::llround(scaled));
    const int decimals = 3 - static_cast<int>(std::floor(std::log10(size * 1.00005)));
    return fmt::format("{:.{}f}", scaled, decimals);
}

std::string withUnit(std::string number, const DisplayUnit &unit)
{
    return unit.name.empty() ? std::move(number) : number + " " + unit.name;
}

} // namespace

DisplayUnit displayUnit(double typicalValue, std::string_view baseUnit)
{
    const double size = std::abs(typicalValue);
    const int thousands =
        size > 0 ? static_cast<int>(std::floor(std::log10(size * 1.00005) / 3)) : 0;
    if (baseUnit == units::seconds) {
        static constexpr std::array names = {"s", "ms", "µs", "ns"};
        const int step = std::clamp(-thousands, 0, 3);
        return {names.at(static_cast<std::size_t>(step)), std::pow(1000.0, -step)};
    }
    if (baseUnit == units::bytes || baseUnit == units::bytesPerSecond
        || baseUnit == units::flopsPerSecond || baseUnit == units::perSecond) {
        static constexpr std::array prefixes = {"", "k", "M", "G", "T", "P"};
        const int step = std::clamp(thousands, 0, 5);
        return {fmt::format("{}{}", prefixes.at(static_cast<std::size_t>(step)),
                            baseUnit == units::perSecond ? "/s" : baseUnit),
                std::pow(1000.0, step)};
    }
    return {baseUnit == units::count ? "" : std::string(baseUnit)};
}

std::string formatValue(double value, std::string_view baseUnit)
{
    const DisplayUnit unit = displayUnit(value, baseUnit);
    return withUnit(formatNumber(value, unit), unit);
}

std::string formatTransition(double before, double after, std::string_view baseUnit)
{
    const DisplayUnit unit = displayUnit(std::max(std::abs(before), std::abs(after)), baseUnit);
    return withUnit(fmt::format("{} → {}", formatNumber(before, unit), formatNumber(after, unit)),
                    unit);
}

std::string formatPercent(double fraction)
{
    const double percent = 100 * fraction;
    if (percent == 0)
        return "0%";
    const double size = std::abs(percent);
    if (size >= 1e6)
        return fmt::format("{:+.1e}%", percent);
    return fmt::format("{:+.{}f}%", percent, size < 0.095 ? 2 : size < 999.95 ? 1 : 0);
}

std::string formatChange(double before, double after, std::string_view baseUnit)
{
    if (before == after)
        return "0%";
    const bool rises = after > before;
    std::string difference = fmt::format("{} {}{}", rises ? "▲" : "▼", rises ? "+" : "",
                                         formatValue(after - before, baseUnit));
    const std::optional<double> change = relativeChange(before, after);
    if (!change)
        return difference + " (from 0)";
    if (before < 0)
        return difference;
    if (baseUnit == units::count)
        return fmt::format("{} ({})", difference, formatPercent(*change));
    return fmt::format("{} {}", rises ? "▲" : "▼", formatPercent(*change));
}

std::string formatFraction(std::optional<double> fraction)
{
    return fraction ? formatPercent(*fraction).substr(*fraction > 0 ? 1 : 0) : "";
}

} // namespace benchtrail
