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

/// Loads the history of the first chosen model, with the other choices as overlays.
ModelHistory loadModelHistory(Store &store, std::shared_ptr<const ProjectSettings> settings,
                              std::shared_ptr<const Catalog> catalog,
                              std::shared_ptr<const Agenda> agenda,
                              std::span<const ModelChoice> choices);

/// Recomputes the points and findings of the model's own series under other rules. Overlays are
/// left alone, and nothing is stored.
void tryRules(Store &store, const Rules &rules, ModelHistory &history);

} // namespace benchtrail
