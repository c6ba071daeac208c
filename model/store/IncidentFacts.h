#pragma once

#include "model/Incident.h"
#include "model/Overview.h"
#include "model/config/Rules.h"
#include "model/store/Database.h"

namespace benchtrail {

/// The incidents of the overview's findings, with their suspects and evidence.
std::vector<Incident> loadIncidents(Database &database, const Overview &overview,
                                    const Rules &rules);

} // namespace benchtrail
