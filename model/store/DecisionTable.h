#pragma once

#include "model/store/Database.h"
#include "model/triage/Decision.h"

#include <string>
#include <vector>

namespace benchtrail {

/// Inside the caller's transaction. Says whether it was new.
bool storeDecision(Database &database, const Decision &decision);
/// Gives it a UUID, and a time after that of every stored decision whatever the clocks say.
void sign(Decision &decision, Database &database, const std::string &author);
/// By time, then by UUID, so that everyone who has the same decisions has the same order.
std::vector<Decision> loadDecisions(Database &database);

} // namespace benchtrail
