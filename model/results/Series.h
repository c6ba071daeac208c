#pragma once

#include "model/results/Commit.h"
#include "model/results/Family.h"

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

/// How reliably a name identifies its benchmark. See LooseNames.
enum class NameFit {
    Exact = 0,
    /// The first release made the name, and may have put outputs into it or left parameters out.
    Former = 1,
    /// The benchmark crashed before it had printed all its parameters.
    Partial = 2
};

enum class VariantKind { None = 0, Environment = 1, Suite = 2, IreeSuite = 3 };

/// Keeps a run's results apart from others with the same names: an asv environment, a suite in a
/// data.js, or one of IREE's suites. See VariantNames.
struct Variant
{
    VariantKind kind = VariantKind::None;
    std::string name;

    auto operator<=>(const Variant &) const = default;
};

namespace ireeSuites {
inline constexpr const char *sharktank = "sharktank_models";
inline constexpr const char *torchModels = "torch_models";
inline constexpr const char *torchOps = "torch_ops";
} // namespace ireeSuites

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
    /// The standard deviation of the latest points, as a fraction. Empty while there are too few.
    std::optional<double> noise;
    /// Whether any result file gave a golden together with a value of this series.
    bool carriesGolden = false;
    /// A rule mutes the series: it is plotted but never judged.
    bool isMuted = false;
    /// Its newest value on the main line.
    std::optional<double> latestValue;
    std::optional<CommitId> latestCommit;
    /// The longest gap between two of the latest values, counted in measured commits.
    std::size_t longestGap = 0;

    StatedFamily statedFamily;
    Variant variant;
    NameFit nameFit = NameFit::Exact;
    /// The keys under which some results were imported before they were joined to this series.
    /// Aliases from the config are not included.
    std::vector<SeriesKey> formerKeys;

    Family family() const { return statedFamily ? *statedFamily : familyInName(key.benchmark); }
};

std::string_view nameOf(Better better);
std::string_view nameOf(Kind kind);
std::string_view nameOf(NameFit fit);
std::string_view nameOf(VariantKind kind);
std::optional<Better> parseBetter(std::string_view text);

/// Sorts latency, dispatches and size before every other metric.
int metricRank(std::string_view metric);

} // namespace benchtrail
