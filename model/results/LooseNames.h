#pragma once

#include "model/results/Series.h"

#include <array>
#include <map>

namespace benchtrail {

/// Finds the series that a loose name, one whose NameFit is not Exact, stands for. A series matches
/// if its name is the same apart from parameters, and it agrees on every parameter that both have.
class LooseNames
{
public:
    /// Adds a series with an exact name as a candidate. matchesOf() identifies it by `number`.
    void add(std::size_t number, const SeriesKey &key, const std::string &unit);

    /// Returns the matches that share the most parameters with the loose name, and among those the
    /// ones with the fewest other parameters.
    std::vector<std::size_t> matchesOf(const SeriesKey &key, const std::string &unit);

private:
    using Keys = std::vector<std::string>;
    using Values = std::map<std::string, std::string>;
    /// The series that have the same parameter keys.
    struct Group
    {
        std::vector<std::pair<std::size_t, Values>> members;
        /// An index for each subset of the keys that was queried: from those keys' values to the
        /// members' numbers.
        std::map<Keys, std::multimap<Keys, std::size_t>> indices;

        std::vector<std::size_t> agreeingWith(const Values &values, const Keys &shared);
    };
    /// The name without parameters, the metric, the machine and the unit.
    using Stem = std::array<std::string, 4>;

    std::map<Stem, std::map<Keys, Group>> m_groups;
};

} // namespace benchtrail
