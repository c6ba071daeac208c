#pragma once

#include "model/config/Rules.h"
#include "model/results/Catalog.h"
#include "model/store/Store.h"
#include "model/triage/Agenda.h"
#include "model/triage/Incident.h"

namespace benchtrail {

/// Returns the incident with its suspects, evidence, kernel changes and cause filled in.
Incident describeIncident(Store &store, const Catalog &catalog, const Agenda &agenda,
                          const Rules &rules, Incident incident);

} // namespace benchtrail
