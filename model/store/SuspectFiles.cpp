// In `commit_files.paths`, each path ends with a NUL. A submodule's path has a slash before the
// NUL.

#include "model/store/SuspectFiles.h"

#include "model/base/Text.h"
#include "model/statistics/Change.h"
#include "model/store/facts/CommitNames.h"
#include "model/store/sql/Database.h"

#include <utility>

namespace benchtrail {

std::vector<Commit> loadSuspectsLackingFiles(Store &store, std::int64_t perStep)
{
    Query query = databaseOf(store).query(R"sql(
        SELECT DISTINCT suspect.id, suspect.name
        FROM (SELECT DISTINCT previous_commit_id, commit_id FROM findings WHERE type = ?) AS steps
        CROSS JOIN commits AS previous ON previous.id = previous_commit_id
        CROSS JOIN commits AS found ON found.id = steps.commit_id
        CROSS JOIN commits AS suspect
            ON suspect.source_index > max(previous.source_index, found.source_index - ?)
           AND suspect.source_index <= found.source_index
        WHERE suspect.id NOT IN (SELECT commit_id FROM commit_files))sql",
                                          FindingType::Step, perStep);
    return readCommitNames(std::move(query));
}

void storeCommitFiles(Store &store, const Commit &commit, const CommitFiles &files)
{
    std::string paths;
    for (const ChangedFile &file : files.listed)
        paths.append(file.path).append(file.isSubmodule ? "/" : "").push_back('\0');
    // Another process may have taken the commit away meanwhile.
    databaseOf(store).execute("INSERT OR REPLACE INTO commit_files SELECT id, ?, coalesce(?, x'') "
                              "FROM commits WHERE id = ?",
                              files.count, Blob{paths}, commit.id);
}

std::optional<CommitFiles> loadCommitFiles(Store &store, CommitId commit)
{
    Query query = databaseOf(store).query(
        "SELECT file_count, paths FROM commit_files WHERE commit_id = ?", commit);
    if (!query.next())
        return std::nullopt;
    CommitFiles files;
    Blob paths;
    query.into(files.count, paths);
    for (const std::string_view path : split(paths.bytes, '\0')) {
        const bool isSubmodule = path.ends_with('/');
        if (!path.empty())
            files.listed.push_back(
                {std::string(path.substr(0, path.size() - (isSubmodule ? 1 : 0))), isSubmodule});
    }
    return files;
}

} // namespace benchtrail
