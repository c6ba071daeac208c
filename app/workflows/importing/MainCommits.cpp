#include "app/workflows/importing/MainCommits.h"

#include "importers/CommitList.h"
#include "model/base/Files.h"
#include "model/results/Run.h"
#include "model/store/Commits.h"
#include "model/store/Schema.h"
#include "model/store/SourceHistory.h"

#include <algorithm>
#include <filesystem>
#include <span>

namespace benchtrail {
namespace {

constexpr const char *pathSetting = "main_commits_path";
constexpr const char *digestSetting = "main_commits_digest";

} // namespace

void followMainCommits(const std::filesystem::path &named, Database &database, Warnings &warnings)
{
    const bool hasRepository = readSetting<std::string>(database, settings::sourcePath).has_value();
    const std::filesystem::path path =
        named.empty() ? readSetting<std::string>(database, pathSetting).value_or("")
                      : std::filesystem::absolute(named).string();
    std::error_code missing;
    if (named.empty() && (hasRepository || !std::filesystem::is_regular_file(path, missing)))
        return;
    const ResultFile file(path.string(), readFile(path));
    const std::string digest = digestOf(file.name + file.text);
    if (!hasRepository && readSetting<std::string>(database, digestSetting) == digest)
        return;
    std::vector<Commit> commits = readCommitList(file);
    std::ranges::reverse(commits);
    Transaction transaction(database);
    MainLineWriter writer(database);
    for (const Commit &commit : commits)
        writer.prepend(commit);
    writer.finish(0, warnings);
    database.execute("DELETE FROM settings WHERE key IN (?, ?)", settings::sourcePath,
                     settings::sourceIsShallow);
    writeSetting(database, pathSetting, path.string());
    writeSetting(database, digestSetting, digest);
    transaction.commit();
}

void warnIfListLooksReversed(const std::filesystem::path &list, Database &database,
                             Warnings &warnings)
{
    const Timeline timeline = loadTimeline(database);
    const std::span<const Commit> line = timeline.mainLine();
    std::size_t backward = 0;
    for (std::size_t i = 1; i < line.size(); ++i)
        backward += line[i].bestTime() && line[i].bestTime() < line[i - 1].bestTime() ? 1U : 0U;
    if (timeline.order() == Order::Source && 2 * backward >= line.size())
        warnings.add("lists of commits",
                     list.string()
                         + " is read as oldest first, but most of its commits were measured in the "
                           "opposite order. If it is newest first, make it again with `git "
                           "rev-list --first-parent --reverse main`.");
}

} // namespace benchtrail
