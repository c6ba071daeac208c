#pragma once

#include "model/answers/Overview.h"
#include "model/config/Rules.h"
#include "model/store/Database.h"
#include "model/triage/Incident.h"

namespace benchtrail {

/// One of the overview's incidents, with its suspects and evidence.
Incident describeIncident(Database &database, const Overview &overview, Incident incident);

} // namespace benchtrail
