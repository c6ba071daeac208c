#pragma once

#include "model/Comparison.h"
#include "model/Overview.h"
#include "model/config/Rules.h"
#include "model/store/Database.h"

namespace benchtrail {

Catalog loadCatalog(Database &database, const Rules &rules, std::string_view glob = "*");

/// The series measured at a commit, on one machine or, with none given, on all. The history runs
/// along the main line up to `historyEnd`, an index of the timeline.
Snapshot loadSnapshot(Database &database, const Catalog &catalog, const Commit &commit,
                      std::size_t historyEnd = 0, std::string_view machine = {});

} // namespace benchtrail
