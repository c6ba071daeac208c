#pragma once

#include "model/results/Point.h"
#include "model/results/Series.h"
#include "model/results/Units.h"

#include <map>

namespace benchtrail {

inline constexpr const char *goldensFileName = "benchtrail.goldens.toml";

/// Which number of a run's repetitions is held against the golden.
enum class Statistic { Median, Mean, Minimum };

/// Where a golden's value is written, so that nothing else need be rewritten.
struct GoldenPlace
{
    /// Relative to the project.
    std::string file;
    std::size_t offset = 0;
    std::size_t length = 0;
    /// The unit of a bare number in one of IREE's files. Nothing in ours, whose values name theirs.
    std::optional<Unit> impliedUnit;
};

struct Golden
{
    /// Its machine may be a glob, or a card or target that the machine's name only mentions.
    SeriesKey key;
    Quantity value;
    /// As a fraction; nothing for the default of the series.
    std::optional<double> tolerance;
    Statistic statistic = Statistic::Median;
    GoldenPlace place;
    /// Where it gives its reason, or would.
    std::optional<GoldenPlace> reasonPlace;
    std::string reason;
    /// The one of IREE's suites whose results it judges, or empty for any.
    std::string suite;

    double toleranceFor(const Series &series) const;
    /// The last retry decides, where there are retries. Nothing if that failed.
    std::optional<double> valueOf(const Samples &samples) const;
};

class Goldens
{
public:
    void add(Golden golden);

    /// The goldens of the series' suite that cover its machine.
    std::vector<const Golden *> covering(const Series &series) const;
    /// The one of those that names the machine most exactly, or null.
    const Golden *find(const Series &series) const;
    /// What `accept --set` calls it: its key, after its suite where another has that key too.
    SeriesKey nameOf(const Golden &golden) const;
    std::vector<const Golden *> all() const;
    bool empty() const { return m_byName.empty(); }

private:
    std::multimap<std::pair<std::string, std::string>, Golden> m_byName;
};

/// Whether a golden for the one machine applies to a series on the other. What was compiled for a
/// target is covered by the cards of that target.
bool coversMachine(std::string_view goldenMachine, const Series &series);

/// Whether a golden of that suite applies to the series.
bool coversSuite(std::string_view goldenSuite, const Series &series);

/// A value that a golden had from one commit of the main line on.
struct GoldenStep
{
    std::int64_t position = 0;
    /// Nothing once it was removed.
    std::optional<double> value;
    double tolerance = 0;
};

} // namespace benchtrail
