#pragma once

#include "model/results/Commit.h"

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace benchtrail {

// The numbers of these enumerations are stored in the database.
enum class Better { None = 0, Lower = 1, Higher = 2 };
enum class Kind { Noisy = 0, Exact = 1 };

enum class SeriesId : std::int64_t {};

namespace metrics {
inline constexpr const char *latency = "latency";
inline constexpr const char *dispatches = "dispatches";
inline constexpr const char *size = "size";
inline constexpr const char *throughput = "throughput";
inline constexpr const char *bandwidth = "bandwidth";
} // namespace metrics

inline constexpr const char *defaultMachine = "default";

struct SeriesKey
{
    std::string benchmark;
    std::string metric;
    std::string machine;

    bool operator==(const SeriesKey &) const = default;
    bool operator<(const SeriesKey &other) const;
};

struct Series
{
    SeriesId id{};
    SeriesKey key;
    std::string unit;
    Better better = Better::None;
    Kind kind = Kind::Noisy;
    /// The compile target of the machine, such as gfx942, where the results told it.
    std::string target;
    std::size_t pointCount = 0;
    /// The standard deviation of its latest points, and the smallest change that one new run can
    /// reveal, both as fractions. Nothing while there is too little history.
    std::optional<double> noise;
    std::optional<double> smallestChange;
    /// Whether any of its results carried a golden.
    bool carriesGolden = false;
    /// A rule says that it is only to be plotted.
    bool isMuted = false;
    /// Its newest value on the main line.
    std::optional<double> latestValue;
    std::optional<CommitId> latestCommit;
    /// The most measured commits that lay between two of its latest values.
    std::size_t longestGap = 0;
};

std::string_view nameOf(Better better);
std::string_view nameOf(Kind kind);
std::optional<Better> parseBetter(std::string_view text);

/// Sorts latency, dispatches and size before every other metric.
int metricRank(std::string_view metric);

} // namespace benchtrail
