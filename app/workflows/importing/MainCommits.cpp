#include "app/workflows/importing/MainCommits.h"

#include "importers/CommitList.h"
#include "model/base/Files.h"
#include "model/results/Run.h"
#include "model/store/Catalog.h"
#include "model/store/SourceHistory.h"

#include <algorithm>
#include <filesystem>
#include <span>

namespace benchtrail {
void followMainCommits(const std::filesystem::path &named, Store &store, Warnings &warnings)
{
    const MainLineOrigin origin = loadMainLineOrigin(store);
    const bool hasRepository = !origin.repository.empty();
    const std::filesystem::path path =
        named.empty() ? origin.list : std::filesystem::absolute(named);
    std::error_code missing;
    if (named.empty() && (hasRepository || !std::filesystem::is_regular_file(path, missing)))
        return;
    const ResultFile file(path.string(), readFile(path));
    const std::string digest = digestOf(file.name + file.text);
    if (!hasRepository && origin.listDigest == digest)
        return;
    std::vector<Commit> commits = readCommitList(file);
    std::ranges::reverse(commits);
    Store::Writing writing(store);
    MainLineWriter writer(store);
    for (const Commit &commit : commits)
        writer.prepend(commit);
    writer.finish(0, warnings);
    storeMainLineOrigin(store,
                        {.webAddress = origin.webAddress, .list = path, .listDigest = digest});
    writing.commit();
}

void warnIfListLooksReversed(const std::filesystem::path &list, Store &store, Warnings &warnings)
{
    const Timeline timeline = loadTimeline(store);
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
