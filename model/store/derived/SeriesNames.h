#pragma once

#include "model/config/Rules.h"
#include "model/store/facts/SeriesLists.h"

namespace benchtrail {

/// A series is known by its key and its unit.
using SeriesName = std::pair<SeriesKey, std::string>;

/// A stated series, and the series that it counts for.
struct NamedSeries
{
    StatedSeries stated;
    std::size_t runCount = 0;
    SeriesName name;
    /// Its variant or a loose name gave it another name than aliases alone would.
    bool isJoined = false;
};

/// Works out `name` and `isJoined` for all the stated series that have runs. The outcome does not
/// depend on the order in which the runs came.
void nameSeries(Database &database, const Rules &rules, std::span<NamedSeries *const> all);

} // namespace benchtrail
