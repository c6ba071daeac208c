#pragma once

#include <filesystem>
#include <span>

namespace benchtrail {

class Database;

int formatOf(Database &database);

/// Where the database is kept as it was in that format.
std::filesystem::path backupOf(const std::filesystem::path &file, int format);

/// Backs the database up, then brings it to the newest format in one transaction. The step at
/// index N is the SQL that leads from format N + 1 to the next.
void migrate(Database &database, std::span<const char *const> steps);

} // namespace benchtrail
