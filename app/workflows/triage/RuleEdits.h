#pragma once

#include "model/config/Project.h"
#include "model/config/Rules.h"

namespace benchtrail {

/// Returns the rules that the project would have after the edit. Throws InputError if the edit
/// cannot be made.
Rules rulesAfter(const Project &project, const RuleEdit &edit);
/// Writes the edit to the config file, which is created if it does not exist.
void saveRuleEdit(const Project &project, const RuleEdit &edit);

} // namespace benchtrail
