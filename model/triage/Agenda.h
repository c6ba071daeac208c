#pragma once

#include "model/triage/Decision.h"
#include "model/triage/Finding.h"
#include "model/triage/Incident.h"

#include <vector>

namespace benchtrail {

/// A series that keeps flipping between two levels. Its flips make no incidents.
struct UnstableSeries
{
    SeriesId series{};
    SeriesKey key;
    std::string unit;
    double low = 0;
    double high = 0;
    std::size_t flipCount = 0;
    CommitId lastFlip{};
};

/// What happened along the main line, and what was decided on it. Its members refer to one another
/// by index, and to the commits and series of the catalog that it was made from.
struct Agenda
{
    /// Worst first.
    std::vector<Finding> findings;
    /// Sorted with the most important first. Their suspects, evidence and causes are loaded on
    /// demand.
    std::vector<Incident> incidents;
    /// The triage log, oldest first.
    std::vector<Decision> decisions;
    std::vector<UnstableSeries> unstable;
};

} // namespace benchtrail
