#include "model/store/Migration.h"

#include "model/store/Database.h"
#include <fmt/format.h>

namespace benchtrail {

namespace fs = std::filesystem;

int formatOf(Database &database)
{
    return database.value<int>("PRAGMA user_version").value_or(0);
}

fs::path backupOf(const fs::path &file, int format)
{
    return fmt::format("{}-format-{}", file.string(), format);
}

void migrate(Database &database, std::span<const char *const> steps)
{
    // The lock comes first, so that the backup lacks nothing and two processes take turns.
    Transaction transaction(database);
    const int format = formatOf(database);
    if (format > std::ssize(steps))
        return;

    const fs::path backup = fs::absolute(backupOf(database.file(), format));
    const fs::path unfinished = backup.string() + ".part";
    fs::remove(unfinished);
    Database(database.file(), Database::IfMissing::Fail)
        .execute("VACUUM INTO ?", unfinished.string());
    fs::rename(unfinished, backup);

    for (const char *step : steps.subspan(static_cast<std::size_t>(format - 1)))
        database.executeScript(step);
    database.executeScript(fmt::format("PRAGMA user_version = {}", steps.size() + 1).c_str());
    transaction.commit();
}

} // namespace benchtrail
