#pragma once

#include "model/base/Progress.h"
#include "model/config/Rules.h"
#include "model/store/sql/Database.h"

namespace benchtrail {

/// Brings a file of format 1 to today's, in one transaction, and leaves a copy of it as it was
/// beside it. If that fails or is killed, the file stays as it was.
void migrate(const std::filesystem::path &file, const std::filesystem::path &home,
             const Rules &rules, Progress &progress);

/// Fills a blank database with all that one of format 1 holds, and refreshes it.
void convert(Database &old, Database &blank, const std::filesystem::path &home, const Rules &rules,
             Progress &progress);

/// Whether a database of format 1 has results that nothing names, which cannot be converted.
bool hasOrphanedResults(Database &old);

} // namespace benchtrail
