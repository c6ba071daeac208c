#pragma once

#include "model/results/Timeline.h"
#include "model/triage/Finding.h"

namespace benchtrail {

/// Takes the findings of one series in order of history, joins drifts that continue one another,
/// and marks each regression that a later change took back.
std::vector<Finding> joinDriftsAndMarkRecoveries(std::vector<Finding> findings,
                                                 const Timeline &timeline);

} // namespace benchtrail
