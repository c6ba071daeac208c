#pragma once

#include "model/config/Rules.h"
#include "model/results/Catalog.h"
#include "model/triage/Agenda.h"

namespace benchtrail {

/// Marks the minor incidents, sorts fresh, broad and large ones before old, narrow and small, and
/// lists the unstable series.
void rankAgenda(Agenda &agenda, const Catalog &catalog, const Rules &rules);

} // namespace benchtrail
