#pragma once

#include "model/Incident.h"
#include "model/Overview.h"
#include "model/Timeline.h"

#include <string>

namespace benchtrail {

// The phrases on an incident that the terminal, the window and Markdown share. They hold imported
// text.

/// "sdxl/unet and 1 more".
std::string affectedModels(const Incident &incident, const Overview &overview);
/// "latency, dispatches".
std::string affectedMetrics(const Incident &incident, const Overview &overview);
std::string affectedMachines(const Incident &incident, const Overview &overview);
/// The commit and its subject, or how many could have done it.
std::string culpritOf(const Incident &incident, const Timeline &timeline);

/// "provisional", "recovered", or empty for a firm one that stands.
std::string stateOf(const Incident &incident, const Overview &overview);

} // namespace benchtrail
