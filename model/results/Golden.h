#pragma once

#include "model/results/Point.h"
#include "model/results/Series.h"
#include "model/results/Units.h"

#include <map>

namespace benchtrail {

inline constexpr const char *goldensFileName = "benchtrail.goldens.toml";

/// The statistic of a run's repetitions that is compared with the golden.
enum class Statistic { Median, Mean, Minimum };

/// The location of a golden's value in its file, so that an edit can leave all other bytes alone.
struct GoldenPlace
{
    /// Relative to the project.
    std::string file;
    std::size_t offset = 0;
    std::size_t length = 0;
    /// The unit of a bare number in one of IREE's files. Empty for benchtrail.goldens.toml, where
    /// each value states its unit.
    std::optional<Unit> impliedUnit;
};

struct Golden
{
    /// The key's machine may be a glob, or a card or target that is only part of a machine's name.
    SeriesKey key;
    Quantity value;
    /// As a fraction. If empty, the default for the series applies; see toleranceFor().
    std::optional<double> tolerance;
    Statistic statistic = Statistic::Median;
    GoldenPlace place;
    /// Where the golden's reason is written, or would be inserted.
    std::optional<GoldenPlace> reasonPlace;
    std::string reason;
    /// The IREE suite whose results the golden applies to. Empty if it applies to any.
    std::string suite;

    double toleranceFor(const Series &series) const;
    /// Returns the value to compare with the golden. If the samples are retries, that is the last
    /// retry's value, or nothing if that retry failed.
    std::optional<double> valueOf(const Samples &samples) const;
};

class Goldens
{
public:
    void add(Golden golden);

    /// Returns all goldens that apply to the series: its name, suite and machine all match.
    std::vector<const Golden *> covering(const Series &series) const;
    /// Returns the golden of covering() that names the machine most exactly, or null.
    const Golden *find(const Series &series) const;
    /// Returns the name that `accept --set` uses for a golden: its key, prefixed with its suite if
    /// another suite has the same key.
    SeriesKey nameOf(const Golden &golden) const;
    std::vector<const Golden *> all() const;
    bool empty() const { return m_byName.empty(); }

private:
    std::multimap<std::pair<std::string, std::string>, Golden> m_byName;
};

/// Whether a golden for `goldenMachine` applies to the series. A golden for a card also applies to
/// the compile metrics of that card's target.
bool coversMachine(std::string_view goldenMachine, const Series &series);

/// Whether a golden of that suite applies to the series.
bool coversSuite(std::string_view goldenSuite, const Series &series);

/// A value that a golden had from one commit of the main line on.
struct GoldenStep
{
    std::int64_t position = 0;
    /// Empty if the golden was removed at this position.
    std::optional<double> value;
    double tolerance = 0;
};

} // namespace benchtrail
