#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace benchtrail {

struct Time
{
    std::int64_t unixMilliseconds = 0;

    static Time fromUnixSeconds(std::int64_t seconds) { return {seconds * 1000}; }
    static Time now();
    static constexpr std::int64_t millisecondsPerDay = 86'400'000;
    auto operator<=>(const Time &) const = default;
};

/// Reads ISO 8601 and its year-first relatives, RFC 2822, and Unix seconds or milliseconds.
/// A time with no zone is UTC, so that a file means the same on every machine.
std::optional<Time> parseTime(std::string_view text);

std::string isoTime(Time time);
std::string isoDate(Time time);
/// "2025-01-31 12:00 UTC".
std::string readableTime(Time time);

} // namespace benchtrail
