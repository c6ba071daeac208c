#pragma once

#include "model/answers/Overview.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"
#include "model/config/Rules.h"
#include "model/store/Database.h"

#include <string_view>

namespace benchtrail {

/// The project's database, with its findings up to date with its runs and the config's rules.
Database openResults(const Project &project, Progress &progress);

/// The series that match the glob, as models, with their findings and incidents worst first.
Overview loadOverview(Database &database, const Project &project, std::string_view glob = "*");

/// Replaces the steps and drifts with those that one more rule would give. It stores nothing.
void tryRule(Database &database, const Rule &rule, Overview &overview, Progress &progress);

} // namespace benchtrail
