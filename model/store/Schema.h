#pragma once

#include "model/store/Database.h"

namespace benchtrail {

inline constexpr int schemaVersion = 1;

/// Migrates a file of an earlier release. Refuses, and leaves untouched, a file of another program
/// or of a newer release.
Database openDatabase(const std::filesystem::path &file, Database::IfMissing ifMissing);

/// The keys of the `settings` table.
namespace settings {
inline constexpr const char *order = "order";
inline constexpr const char *lastPlacedRun = "last_placed_run";
inline constexpr const char *findingsKey = "findings_key";
inline constexpr const char *goldenHistoryKey = "golden_history_key";
inline constexpr const char *goldenHistoryCursor = "golden_history_cursor";
inline constexpr const char *sourcePath = "source_path";
inline constexpr const char *sourceWebAddress = "source_web_address";
inline constexpr const char *teamRepository = "team_repository";
inline constexpr const char *teamBranch = "team_branch";
inline constexpr const char *sourceIsShallow = "source_is_shallow";
} // namespace settings

template <typename T>
std::optional<T> readSetting(Database &database, const char *key)
{
    return database.value<T>("SELECT value FROM settings WHERE key = ?", key);
}

template <typename T>
void writeSetting(Database &database, const char *key, const T &value)
{
    database.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", key, value);
}

} // namespace benchtrail
