#pragma once

#include "model/answers/Overview.h"
#include "model/triage/Decision.h"
#include "model/triage/Incident.h"

#include <span>
#include <string>

namespace benchtrail {

// Decisions on an overview's incidents, yet to be signed. They throw InputError where they make no
// sense.

/// It keeps the owner, the note and the link of the last ruling. A fix names the proposed commit.
Decision rulingOn(const Incident &incident, Action action, const Overview &overview);
Decision mergeOf(const Incident &incident, const Incident &other, const Overview &overview);
/// Some of its findings become an incident of their own.
Decision splitOf(const Incident &incident, std::span<const std::size_t> findings,
                 const Overview &overview);
Decision moveOf(const Incident &incident, const std::string &revision, const Overview &overview);

} // namespace benchtrail
