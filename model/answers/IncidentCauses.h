#pragma once

#include "model/triage/Incident.h"

#include <map>
#include <string>

namespace benchtrail {

/// The cause of each incident, by incident id.
using IncidentCauses = std::map<std::string, Cause>;

} // namespace benchtrail
