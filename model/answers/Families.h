#pragma once

#include "model/results/ParameterValues.h"
#include "model/results/Series.h"

#include <map>
#include <span>
#include <string>
#include <vector>

namespace benchtrail {

/// A family in which some parameter takes several values.
struct SweptFamily
{
    std::string name;
    std::vector<SeriesId> series;
    std::size_t benchmarkCount = 0;
    /// Latency first.
    std::vector<std::string> metrics;
    /// The parameters that vary: numeric ones first, and within each kind those with more values.
    std::vector<std::string> keys;
};

struct Families
{
    /// Sorted by name.
    std::vector<SweptFamily> swept;
    /// The values of each key that a comparison can go across: the machine, and every parameter
    /// that varies.
    std::map<std::string, ParameterValues> valuesOfKey;
};

Families familiesOf(std::span<const Series> series);

} // namespace benchtrail
