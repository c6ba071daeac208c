#pragma once

#include "model/results/Catalog.h"
#include "model/store/Store.h"
#include "model/triage/Agenda.h"

#include <optional>

namespace benchtrail {

/// Describes which parameter values of the worst finding's family an incident affected. Returns
/// nothing unless the rest of that family was unaffected.
std::optional<Evidence> evidenceInFamily(Store &store, const Catalog &catalog, const Agenda &agenda,
                                         const Incident &incident);

} // namespace benchtrail
