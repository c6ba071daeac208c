#pragma once

#include "model/results/Series.h"

#include <unordered_map>
#include <vector>

namespace benchtrail {

/// Many series over one stretch of the main line, reduced to a few hundred columns.
struct Trends
{
    /// The stretch, as a half-open range of main-line indices.
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t columnCount = 0;
    /// For each series, the median in each column, or NaN where the column has no value.
    std::unordered_map<SeriesId, std::vector<float>> columns;

    std::size_t columnOf(std::size_t index) const
    {
        return (index - begin) * columnCount / (end - begin);
    }
    std::size_t lastIndexOf(std::size_t column) const
    {
        return begin + ((column + 1) * (end - begin) - 1) / columnCount;
    }
};

} // namespace benchtrail
