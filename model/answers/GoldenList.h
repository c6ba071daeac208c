#pragma once

#include "model/results/Catalog.h"
#include "model/results/Golden.h"

namespace benchtrail {

/// A golden, and the latest value of a series that it judges.
struct ListedGolden
{
    Golden golden;
    /// As `accept --set` takes it.
    SeriesKey name;
    double tolerance = 0;
    /// Of the series that was measured last, if there is one.
    std::optional<double> latestValue;
    std::string latestMachine;
    std::string latestCommit;
};

/// Sorted by name. The catalog may be empty.
std::vector<ListedGolden> listGoldens(const Goldens &goldens, const Catalog &catalog,
                                      std::string_view glob);

} // namespace benchtrail
