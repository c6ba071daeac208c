#pragma once

#include "model/config/Rules.h"
#include "model/results/Catalog.h"
#include "model/triage/Agenda.h"

namespace benchtrail {

/// Applies each decision still in force to the nearest matching finding, oldest decision first. It
/// also appends the findings that people added, and those that worsen an accepted step.
void attachDecisions(Agenda &agenda, const Catalog &catalog, const Rules &rules);

/// Whether `value` lies beyond the subject's `after`, in the direction of its change, by more than
/// `band` (a fraction).
bool goesBeyond(double value, const Subject &subject, double band);

} // namespace benchtrail
