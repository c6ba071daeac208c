#include "model/store/StoredBaselines.h"

#include "model/base/Text.h"
#include "model/store/Commits.h"
#include "model/store/sql/Settings.h"

#include <utility>

namespace benchtrail {

StoredBaselines::StoredBaselines(Store &store, const Catalog &catalog, const Rules &rules)
    : m_store(store), m_reader(store, catalog, rules)
{
}

bool StoredBaselines::isSourceShallow()
{
    return readSetting<bool>(databaseOf(m_store), settings::sourceIsShallow).value_or(false);
}

std::optional<Fork> StoredBaselines::forkOf(CommitId commit)
{
    return loadFork(m_store, commit);
}

std::string StoredBaselines::commitNameAt(std::int64_t sourceIndex)
{
    return commitAtSourceIndex(m_store, sourceIndex).value_or(Commit()).name;
}

std::optional<TaggedCommit> StoredBaselines::latestTag(const std::string &glob,
                                                       std::int64_t sourceIndex,
                                                       const std::string &exceptCommit)
{
    Query query = databaseOf(m_store).query(R"sql(
        SELECT refs.name, commits.id FROM refs JOIN commits ON commits.name = commit_name
        WHERE is_tag AND coalesce(source_index, fork_index) <= ? AND commits.name != ?
        ORDER BY coalesce(source_index, fork_index) DESC, time DESC, refs.name DESC)sql",
                                            sourceIndex, exceptCommit);
    while (query.next()) {
        if (auto tag = query.get<std::string>(0); matchesGlob(glob, tag))
            return TaggedCommit{std::move(tag), loadCommit(m_store, query.get<CommitId>(1))};
    }
    return std::nullopt;
}

bool StoredBaselines::hasUsableRun(CommitId commit, const std::string &machine)
{
    return databaseOf(m_store)
        .value<bool>("SELECT 1 FROM runs LEFT JOIN run_pins ON run_id = id "
                     "WHERE commit_id = ? AND machine = ? AND contradicts_commit IS NOT 1",
                     commit, machine)
        .has_value();
}

Snapshot StoredBaselines::snapshotAt(const Commit &commit, std::string_view machine)
{
    return m_reader.at(commit, machine);
}

std::optional<Measurement> StoredBaselines::measurementAt(const Commit &commit,
                                                          const Series &series)
{
    return m_reader.at(commit, series);
}

Trend StoredBaselines::recentValues(const Series &series, std::size_t end)
{
    return m_reader.recent(series, end);
}

} // namespace benchtrail
