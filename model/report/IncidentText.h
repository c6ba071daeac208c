#pragma once

#include "model/results/Catalog.h"
#include "model/results/Golden.h"
#include "model/results/Timeline.h"
#include "model/triage/Agenda.h"
#include "model/triage/Incident.h"

#include <string>
#include <vector>

namespace benchtrail {

// The phrases about an incident that the terminal, the window and Markdown share. They contain
// imported text, which the caller must escape.

/// Names the worst model and counts the rest, as in "sdxl/unet and 1 more".
std::string affectedModels(const Incident &incident, const Agenda &agenda);
/// Names the first few models, each as a code span.
std::string affectedModelsInMarkdown(const Incident &incident, const Agenda &agenda);
/// Names the first few metrics, as in "latency, dispatches".
std::string affectedMetrics(const Incident &incident, const Agenda &agenda);
std::string affectedMachines(const Incident &incident, const Agenda &agenda);
/// Returns the incident's commit and subject, or the number of suspects. Once the cause has been
/// analysed, returns the likely commit or, if there is none, where the change was first seen.
std::string culpritOf(const Incident &incident, const Timeline &timeline);

/// Returns a sentence such as "latency of sdxl/unet on mi300 is unstable: it flipped 12 times…".
std::string describe(const UnstableSeries &unstable, const Timeline &timeline);
/// Summarises the files that a suspect changed, as in "src/conv.cpp and 3 more". Empty if they are
/// unknown.
std::string filesOf(const Suspect &suspect);

/// Returns the incident's ruling, or else why it is not open, or else "provisional". Empty for an
/// open incident that is confirmed and has no ruling.
std::string stateOf(const Incident &incident, const Agenda &agenda);

/// Returns a line such as "accepted by A on 2025-01-31, owner B: note".
std::string describe(const Decision &decision);

/// Returns the `accept --set` arguments that move the goldens to the levels right after the
/// incident, so that no later change is accepted with it. A series without a golden is included
/// only if `addsNew` is true.
std::vector<std::string> goldenSettingsOf(const Incident &incident, const Agenda &agenda,
                                          const Catalog &catalog, const Goldens &goldens,
                                          bool addsNew);

/// Returns the finding's type and state, as in "drift" or "step, provisional".
std::string formatType(const Finding &finding);

/// Returns the incident's owner, or an empty string if it has none.
std::string ownerOf(const Incident &incident, const Agenda &agenda);

} // namespace benchtrail
