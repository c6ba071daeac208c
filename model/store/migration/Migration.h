#pragma once

#include "model/base/Progress.h"
#include "model/config/Rules.h"
#include "model/store/sql/Database.h"

namespace benchtrail {

/// Upgrades a format 1 file to the current format in one transaction, and leaves a backup of the
/// original beside it. If the upgrade fails or is killed, the file is unchanged.
void migrate(const std::filesystem::path &file, const std::filesystem::path &home,
             const Rules &rules, Progress &progress);

/// Fills a blank database with the contents of a format 1 database, and refreshes it.
void convert(Database &old, Database &blank, const std::filesystem::path &home, const Rules &rules,
             Progress &progress);

/// Whether a format 1 database has results whose series or run is missing. Such results cannot be
/// converted.
bool hasOrphanedResults(Database &old);

} // namespace benchtrail
