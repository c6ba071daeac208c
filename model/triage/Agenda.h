#pragma once

#include "model/triage/Decision.h"
#include "model/triage/Finding.h"
#include "model/triage/Incident.h"

#include <vector>

namespace benchtrail {

/// What happened along the main line, and what was decided on it. Its members refer to one another
/// by index, and to the commits and series of the catalog that it was made from.
struct Agenda
{
    /// Worst first.
    std::vector<Finding> findings;
    /// Worst first, and without their suspects and evidence, which are loaded on demand.
    std::vector<Incident> incidents;
    /// The triage log, oldest first.
    std::vector<Decision> decisions;
};

} // namespace benchtrail
