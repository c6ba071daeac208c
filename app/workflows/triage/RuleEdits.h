#pragma once

#include "model/config/Project.h"
#include "model/config/Rules.h"

namespace benchtrail {

/// The rules that the project would have with the edit. Throws InputError if it cannot be made.
Rules rulesAfter(const Project &project, const RuleEdit &edit);
/// Writes it into the config, and makes that file if need be.
void saveRuleEdit(const Project &project, const RuleEdit &edit);

} // namespace benchtrail
