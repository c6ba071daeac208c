#include "model/store/migration/Migration.h"

#include "model/store/derived/Refresh.h"
#include "model/store/migration/OldRuns.h"
#include "model/store/migration/OldSources.h"
#include "model/store/sql/Schema.h"

#include <fmt/core.h>

namespace benchtrail {
namespace {

namespace fs = std::filesystem;

/// A temporary database file. The destructor removes it, and the constructor removes any that a
/// killed attempt left behind.
class WorkFile
{
public:
    explicit WorkFile(fs::path path) : m_path(std::move(path)) { remove(); }
    WorkFile(const WorkFile &) = delete;
    WorkFile &operator=(const WorkFile &) = delete;
    ~WorkFile() { remove(); }

    const fs::path &path() const { return m_path; }

private:
    void remove() const
    {
        std::error_code ignored;
        fs::remove(m_path, ignored);
        fs::remove(m_path.string() + "-journal", ignored);
    }

    fs::path m_path;
};

void copyCommitsAndDecisions(Database &old, Database &database)
{
    // Subject, author and time stay on a commit only if they came from the source repository. Those
    // from result files move to the runs, so that forgetting the runs removes them.
    database.insertRows("commits", old.query(R"sql(
        SELECT id, name, shortest_name, iif(is_known, subject, ''), iif(is_known, author, ''),
               iif(is_known, time, NULL), source_index, fork_index
        FROM (SELECT *, coalesce(source_index, fork_index) IS NOT NULL AS is_known FROM commits))sql"));
    database.insertRows("golden_history",
                        old.query("SELECT benchmark, metric, machine, '', source_index, value, "
                                  "tolerance FROM golden_history"));
    for (const char *table : {"commit_pins", "refs", "decisions", "decision_subjects"})
        database.insertRows(table, old.query(fmt::format("SELECT * FROM {}", table)));
}

} // namespace

void convert(Database &old, Database &blank, const fs::path &home, const Rules &rules,
             Progress &progress)
{
    // Durability is turned off for speed, since an interrupted conversion is discarded.
    blank.executeScript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY");
    {
        const Transaction reading(old, Transaction::Mode::Read);
        Transaction writing(blank);
        createSchema(blank);
        copyCommitsAndDecisions(old, blank);
        convertSources(old, blank, home);
        convertRuns(old, blank, progress);
        writing.commit();
    }
    refresh(blank, rules, progress);
}

void migrate(const fs::path &file, const fs::path &home, const Rules &rules, Progress &progress)
{
    // The exclusive lock is held until this connection closes, so that no write is missing from the
    // copies and two upgrading processes take turns.
    Database old(file, IfMissing::Fail);
    old.executeScript("BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE; COMMIT");
    const int format = checkedFormatOf(old);
    if (format == storeFormat)
        return;

    const std::string stem = fs::absolute(file).string() + "-format-";
    const WorkFile converted(fmt::format("{}{}.part", stem, storeFormat));
    const WorkFile backup(fmt::format("{}{}.part", stem, format));
    Database database(converted.path(), IfMissing::Create);
    convert(old, database, home, rules, progress);
    progress.advance("Keeping a copy of the old database", 0, 0);
    old.execute("VACUUM INTO ?", backup.path().string());
    fs::permissions(backup.path(), fs::status(file).permissions());
    fs::rename(backup.path(), fmt::format("{}{}", stem, format));
    // Copying into the file, unlike renaming over it, keeps its links and permissions, and other
    // processes' open connections.
    database.copyTo(old);
}

bool hasOrphanedResults(Database &old)
{
    return old
        .value<bool>("SELECT 1 FROM results WHERE series_id NOT IN (SELECT id FROM series) "
                     "OR run_id NOT IN (SELECT id FROM runs)")
        .has_value();
}

} // namespace benchtrail
