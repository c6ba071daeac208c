#pragma once

#include "model/results/Series.h"

#include <array>
#include <map>

namespace benchtrail {

/// Finds the series that a loose name stands for: those with the same name apart from their
/// parameters, which agree with it on every parameter that both have. See NameFit.
class LooseNames
{
public:
    /// Offers a series with an exact name, under a number of the caller's.
    void add(std::size_t number, const SeriesKey &key, const std::string &unit);

    /// Those that share the most parameters with it, and of them those that add the fewest.
    std::vector<std::size_t> matchesOf(const SeriesKey &key, const std::string &unit);

private:
    using Keys = std::vector<std::string>;
    using Values = std::map<std::string, std::string>;
    /// The series that have one set of parameters.
    struct Group
    {
        std::vector<std::pair<std::size_t, Values>> members;
        /// For each subset of the parameters that was asked for, the members by its values.
        std::map<Keys, std::multimap<Keys, std::size_t>> indices;

        std::vector<std::size_t> agreeingWith(const Values &values, const Keys &shared);
    };
    /// The name without parameters, the metric, the machine and the unit.
    using Stem = std::array<std::string, 4>;

    std::map<Stem, std::map<Keys, Group>> m_groups;
};

} // namespace benchtrail
