#pragma once

#include "model/answers/ModelHistory.h"
#include "model/answers/Overview.h"
#include "model/config/Rules.h"
#include "model/store/Database.h"

#include <memory>
#include <span>

namespace benchtrail {

/// The first model that is chosen, with the others laid over it.
ModelHistory loadModelHistory(Database &database, std::shared_ptr<const Overview> overview,
                              std::span<const ModelChoice> choices);

/// Gives the model's own series the points and findings that other rules would. It stores nothing.
void tryRules(Database &database, const Rules &rules, ModelHistory &history);

} // namespace benchtrail
