#pragma once

#include "model/config/Rules.h"
#include "model/store/Store.h"
#include "model/triage/Decision.h"

#include <string>
#include <vector>

namespace benchtrail {

/// Stores the decision, and returns false if it was already stored. Needs a Store::Writing.
bool storeDecision(Store &store, const Decision &decision);
/// Sets the decision's author, UUID and time. The time is later than that of every stored decision
/// even if a teammate's clock is ahead, because the latest decision wins.
void sign(Decision &decision, Store &store, const std::string &author);
/// Replaces the aliased benchmark name in each subject with the name that its results have, so that
/// the decision still applies after an alias is added or removed.
void useStatedNames(Decision &decision, Store &store, const Rules &rules);

/// Returns the decisions sorted by time and then UUID, so that every database with the same
/// decisions has them in the same order.
std::vector<Decision> loadDecisions(Store &store);

} // namespace benchtrail
