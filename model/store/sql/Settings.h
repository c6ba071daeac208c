#pragma once

#include "model/store/sql/Database.h"

namespace benchtrail {

/// The keys of the `settings` table.
namespace settings {
// Facts.
inline constexpr const char *goldenHistoryKey = "golden_history_key";
inline constexpr const char *goldenHistoryCursor = "golden_history_cursor";
inline constexpr const char *sourcePath = "source_path";
inline constexpr const char *sourceWebAddress = "source_web_address";
inline constexpr const char *sourceIsShallow = "source_is_shallow";
inline constexpr const char *mainCommitsPath = "main_commits_path";
inline constexpr const char *mainCommitsDigest = "main_commits_digest";
inline constexpr const char *teamRepository = "team_repository";
inline constexpr const char *teamBranch = "team_branch";
// Derived.
inline constexpr const char *order = "order";
inline constexpr const char *rulesDigest = "rules_digest";
inline constexpr const char *nextMainSlot = "next_main_slot";
inline constexpr const char *nextOtherSlot = "next_other_slot";
inline constexpr const char *refreshCount = "refresh_count";
inline constexpr const char *rescueCopyDigest = "rescue_copy_digest";
} // namespace settings

template <typename T>
std::optional<T> readSetting(Database &database, std::string_view key)
{
    return database.value<T>("SELECT value FROM settings WHERE key = ?", key);
}

template <typename T>
void writeSetting(Database &database, std::string_view key, const T &value)
{
    database.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", key, value);
}

} // namespace benchtrail
