#pragma once

#include "model/results/Catalog.h"
#include "model/results/Golden.h"

namespace benchtrail {

/// A golden, with the latest value of a series that it applies to.
struct ListedGolden
{
    Golden golden;
    /// The golden's name in the form that `accept --set` takes.
    SeriesKey name;
    double tolerance = 0;
    /// These three describe the most recently measured series that the golden applies to, if any.
    std::optional<double> latestValue;
    std::string latestMachine;
    std::string latestCommit;
};

/// Returns the goldens whose benchmark matches the glob, sorted by name. The catalog may be empty.
std::vector<ListedGolden> listGoldens(const Goldens &goldens, const Catalog &catalog,
                                      std::string_view glob);

} // namespace benchtrail
