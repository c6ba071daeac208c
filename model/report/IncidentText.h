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

/// Its ruling, else "provisional" or "recovered"; empty for a firm one that nobody has ruled on.
std::string stateOf(const Incident &incident, const Overview &overview);

/// "accepted by A on 2025-01-31, owner B: note".
std::string describe(const Decision &decision);

} // namespace benchtrail
