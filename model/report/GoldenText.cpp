#include "model/report/GoldenText.h"

#include "model/results/Numbers.h"

#include <fmt/format.h>

#include <cmath>

namespace benchtrail {
namespace {

/// Escapes the colons in a metric or a machine, because `accept --set` splits its value at the last
/// two unescaped colons.
std::string escapedForSet(std::string_view part)
{
    std::string escaped;
    for (const char c : part)
        escaped += c == ':' ? std::string_view("\\:") : std::string_view(&c, 1);
    return escaped;
}

} // namespace

std::string goldenNumber(double value, const Unit &unit, Better better, Kind kind)
{
    const double number = value / unit.toBase(1);
    if (kind == Kind::Exact || number == 0)
        return fmt::format("{:.15g}", number);
    const double step = std::pow(10.0, std::floor(std::log10(std::abs(number))) - 3);
    const double steps = better == Better::Higher ? std::floor(number / step + 1e-7)
                                                  : std::ceil(number / step - 1e-7);
    return fmt::format("{:.12g}", steps * step);
}

std::string goldenText(double value, const Series &series)
{
    const DisplayUnit shown =
        series.kind == Kind::Exact ? displayUnit(1, series.unit) : displayUnit(value, series.unit);
    const std::string number =
        goldenNumber(value, {series.unit, shown.size}, series.better, series.kind);
    const std::string name = shown.name == "µs" ? "us" : shown.name;
    return name.empty() ? number : fmt::format("{} {}", number, name);
}

std::string goldenSetting(const SeriesKey &key, std::string_view value)
{
    return fmt::format("{}:{}:{}={}", key.benchmark, escapedForSet(key.metric),
                       escapedForSet(key.machine), value);
}

} // namespace benchtrail
