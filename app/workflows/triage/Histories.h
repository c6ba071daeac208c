#pragma once

#include "model/answers/ModelHistory.h"
#include "model/answers/ProjectSettings.h"
#include "model/config/Rules.h"
#include "model/results/Catalog.h"
#include "model/store/Store.h"
#include "model/triage/Agenda.h"

#include <memory>
#include <span>

namespace benchtrail {

/// The first model that is chosen, with the others laid over it.
ModelHistory loadModelHistory(Store &store, std::shared_ptr<const ProjectSettings> settings,
                              std::shared_ptr<const Catalog> catalog,
                              std::shared_ptr<const Agenda> agenda,
                              std::span<const ModelChoice> choices);

/// Gives the model's own series the points and findings that other rules would. It stores nothing.
void tryRules(Store &store, const Rules &rules, ModelHistory &history);

} // namespace benchtrail
