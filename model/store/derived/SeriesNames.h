#pragma once

#include "model/config/Rules.h"
#include "model/store/facts/SeriesLists.h"

namespace benchtrail {

/// The key and the unit, which together identify a series.
using SeriesName = std::pair<SeriesKey, std::string>;

/// A stated series, and the name of the series that it belongs to.
struct NamedSeries
{
    StatedSeries stated;
    std::size_t runCount = 0;
    SeriesName name;
    /// True if `name` differs from what aliases alone would give, because of a variant or because a
    /// loose name was matched to an exact one.
    bool isJoined = false;
};

/// Works out `name` and `isJoined` for all the stated series that have runs. The outcome does not
/// depend on the order in which the runs came.
void nameSeries(Database &database, const Rules &rules, std::span<NamedSeries *const> all);

} // namespace benchtrail
