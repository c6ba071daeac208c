#pragma once

#include "model/config/Rules.h"
#include "model/store/Store.h"
#include "model/triage/Decision.h"

#include <string>
#include <vector>

namespace benchtrail {

/// Needs a Store::Writing. Says whether it was new.
bool storeDecision(Store &store, const Decision &decision);
/// Gives it a UUID, and a time after that of every stored decision whatever the clocks say.
void sign(Decision &decision, Store &store, const std::string &author);
/// Puts in each subject the benchmark's name as its results have it, so that the decision holds
/// whether an alias comes or goes.
void useStatedNames(Decision &decision, Store &store, const Rules &rules);

/// By time, then by UUID, so that everyone who has the same decisions has the same order.
std::vector<Decision> loadDecisions(Store &store);

} // namespace benchtrail
