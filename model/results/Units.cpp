#include "model/results/Units.h"

#include "model/base/Text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace benchtrail {
namespace {

using Words = std::initializer_list<std::string_view>;

bool mentions(std::string_view text, Words words)
{
    const std::string lower = lowerCase(text);
    return std::ranges::any_of(words, [&](std::string_view word) { return contains(lower, word); });
}

/// Whether a word of a metric's name means run-time memory or a hardware counter. Only the word's
/// start and end are tested, so that maxrss counts but the "used" in "fused" does not.
bool variesAtRunTime(std::string_view word)
{
    const auto starts = [&](std::string_view start) { return word.starts_with(start); };
    const auto ends = [&](std::string_view end) { return word.ends_with(end); };
    return !std::ranges::any_of(Words{"member", "missing", "instrument"}, starts)
           && (std::ranges::any_of(Words{"mem", "rss", "heap", "peak", "alloc", "malloc", "used",
                                         "instr", "cycle", "miss", "fault", "pagefault"},
                                   starts)
               || std::ranges::any_of(
                   Words{"mem", "memory", "rss", "alloc", "allocs", "misses", "cycles"}, ends));
}

std::optional<Unit> parseTimeUnit(std::string_view written)
{
    const std::string word = lowerCase(trimmed(written));
    if (isOneOf(word, {"s", "sec", "secs", "second", "seconds"}))
        return Unit{units::seconds};
    if (isOneOf(word, {"ms", "msec", "msecs", "millis", "millisecond", "milliseconds"}))
        return Unit{units::seconds, 1, 1e3};
    // The micro sign and the Greek mu look alike, and both occur.
    if (isOneOf(word, {"us", "\u00b5s", "\u03bcs", "usec", "usecs", "\u00b5sec", "\u03bcsec",
                       "microsecond", "microseconds"}))
        return Unit{units::seconds, 1, 1e6};
    if (isOneOf(word, {"ns", "nsec", "nsecs", "nanos", "nanosecond", "nanoseconds"}))
        return Unit{units::seconds, 1, 1e9};
    if (isOneOf(word, {"ps", "picosecond", "picoseconds"}))
        return Unit{units::seconds, 1, 1e12};
    if (isOneOf(word, {"min", "mins", "minute", "minutes"}))
        return Unit{units::seconds, 60};
    if (isOneOf(word, {"h", "hour", "hours"}))
        return Unit{units::seconds, 3600};
    return std::nullopt;
}

/// The factor of `written` if it is one of the words, bare or behind a prefix such as G or Mi.
std::optional<double> prefixedFactor(std::string_view written, Words words)
{
    const std::string lower = lowerCase(trimmed(written));
    if (isOneOf(lower, words))
        return 1;
    const auto power =
        lower.empty() ? std::string_view::npos : std::string_view("kmgtp").find(lower[0]);
    if (power == std::string_view::npos)
        return std::nullopt;
    constexpr std::array<std::string_view, 5> spelledOut = {"kilo", "mega", "giga", "tera", "peta"};
    const std::string_view rest =
        std::string_view(lower).substr(lower.starts_with(spelledOut.at(power)) ? 4 : 1);
    if (isOneOf(trimmed(rest), words))
        return std::pow(1000.0, power + 1);
    if (rest.starts_with('i') && isOneOf(rest.substr(1), words))
        return std::pow(1024.0, power + 1);
    return std::nullopt;
}

std::optional<double> bytesFactor(std::string_view written)
{
    // Gb and Mb are bits; gb and mb are bytes typed without the shift key.
    const bool isBits = written.ends_with('b') && lowerCase(written) != written;
    return isBits ? std::nullopt : prefixedFactor(written, {"b", "byte", "bytes"});
}

std::optional<Unit> parseRate(std::string_view amount, const Unit &interval)
{
    const auto rate = [&](const char *base, double factor) {
        return Unit{base, factor * interval.divisor, interval.multiplier};
    };
    if (const auto factor = bytesFactor(amount))
        return rate(units::bytesPerSecond, *factor);
    if (const auto factor = prefixedFactor(amount, {"flop", "flops"}))
        return rate(units::flopsPerSecond, *factor);
    if (const auto factor = prefixedFactor(
            amount, {"", "1", "op", "ops", "it", "iter", "iters", "iterations", "item", "items"}))
        return rate(units::perSecond, *factor);
    return std::nullopt;
}

} // namespace

Unit parseUnit(std::string_view written)
{
    written = trimmed(written);
    std::string_view text = written;
    if (text.starts_with("bw ")) // compute-benchmarks puts a label before its bandwidths
        text.remove_prefix(3);

    if (const auto slash = text.rfind('/'); slash != std::string_view::npos) {
        const std::string_view divisor = trimmed(text.substr(slash + 1));
        text = trimmed(text.substr(0, slash));
        if (const std::optional<Unit> interval = parseTimeUnit(divisor))
            return parseRate(text, *interval).value_or(Unit{std::string(written)});
        // A time per frame, per token or per anything else is treated as a time.
        const bool isTimeForEach =
            parseTimeUnit(text) && !divisor.empty() && std::ranges::all_of(divisor, isLetter);
        if (!isTimeForEach
            && !isOneOf(lowerCase(divisor), {"op", "iter", "it", "iteration", "call"}))
            return {std::string(written)};
    }
    if (const std::optional<Unit> duration = parseTimeUnit(text))
        return *duration;
    if (const auto factor =
            text.ends_with("Bps") ? bytesFactor(text.substr(0, text.size() - 2)) : std::nullopt)
        return {units::bytesPerSecond, *factor};
    if (const auto factor = bytesFactor(text))
        return {units::bytes, *factor};
    if (const auto factor = prefixedFactor(text, {"flops"}))
        return {units::flopsPerSecond, *factor};
    if (const auto factor = prefixedFactor(text, {"hz", "fps"}))
        return {units::perSecond, *factor};
    if (isOneOf(lowerCase(text), {"count", "counts", "dispatches"}))
        return {units::count};
    return {std::string(written)};
}

std::optional<Quantity> parseQuantity(std::string_view text)
{
    text = trimmed(text);
    for (std::size_t length = text.size(); length > 0; --length) {
        const std::optional<double> number = parseNumber(text.substr(0, length));
        if (!number)
            continue;
        const std::string_view rest = trimmed(text.substr(length));
        if (!std::isfinite(*number)
            || (!rest.empty() && contains(",.0123456789", rest.substr(0, 1))
                && !rest.starts_with("1/")))
            break;
        const Unit unit = parseUnit(rest);
        return Quantity{unit.toBase(*number), unit.base};
    }
    return std::nullopt;
}

std::optional<double> parsePercentage(std::string_view text)
{
    const std::optional<Quantity> quantity = parseQuantity(text);
    if (!quantity || quantity->unit != "%" || quantity->value < 0)
        return std::nullopt;
    return quantity->value / 100;
}

bool isBaseUnit(std::string_view unit)
{
    return isOneOf(unit, {units::seconds, units::bytes, units::count, units::bytesPerSecond,
                          units::flopsPerSecond, units::perSecond});
}

bool isRate(std::string_view baseUnit)
{
    if (baseUnit.ends_with("/s"))
        return true;
    const auto slash = baseUnit.rfind('/');
    return slash != std::string_view::npos && parseTimeUnit(baseUnit.substr(slash + 1));
}

std::string metricOfUnit(std::string_view baseUnit)
{
    if (baseUnit == units::seconds)
        return metrics::latency;
    if (baseUnit == units::bytes)
        return metrics::size;
    if (baseUnit == units::bytesPerSecond)
        return metrics::bandwidth;
    return isRate(baseUnit) ? metrics::throughput : "value";
}

Better impliedBetter(std::string_view metric, std::string_view baseUnit)
{
    if (isRate(baseUnit) || metric == metrics::throughput || metric == metrics::bandwidth)
        return Better::Higher;
    if (baseUnit == units::seconds || baseUnit == units::bytes || metric == metrics::latency
        || metric == metrics::size
        || (isOneOf(baseUnit, {"", units::count})
            && mentions(metric, {"dispatch", "spill", "binary_size", "code_size"})))
        return Better::Lower;
    return Better::None;
}

Kind impliedKind(std::string_view metric, std::string_view baseUnit)
{
    const bool isCounted = baseUnit == units::bytes || baseUnit == units::count
                           || (baseUnit.empty() && mentions(metric, {"dispatch", "spill", "size"}));
    if (!isCounted)
        return Kind::Noisy;
    return std::ranges::any_of(wordsOf(metric), variesAtRunTime) ? Kind::Noisy : Kind::Exact;
}

} // namespace benchtrail
