#include "collectors/revisions/PinMoves.h"

#include "collectors/revisions/Checkouts.h"
#include "importers/git/Remote.h"
#include "importers/git/Repository.h"
#include "model/base/Text.h"

#include <algorithm>

namespace benchtrail {

namespace fs = std::filesystem;

std::vector<PinMove> pinMovesBetween(const fs::path &repository, const std::string &before,
                                     const std::string &after, Progress &progress)
{
    // Each change is ":MODE MODE HASH HASH STATUS", and then its path.
    const std::string listed =
        askGit(repository,
               {"diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", before, after},
               progress);
    const std::vector<std::string_view> parts = split(listed, '\0');
    std::vector<PinMove> moves;
    for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
        if (const std::vector<std::string_view> words = split(parts[i], ' ');
            parts[i].starts_with(":160000 160000 "))
            moves.push_back(
                {std::string(parts[i + 1]), std::string(words.at(2)), std::string(words.at(3))});
    }
    return moves;
}

PinPath pathOf(const PinMove &move, const fs::path &submodule, Progress &progress)
{
    if (!fs::exists(submodule / ".git"))
        throw InputError("it is not checked out");
    // Submodules are often cloned with a depth of 1, so the history between the pins may be
    // missing.
    if (!runGit(submodule, {"merge-base", move.from, move.to}, {}, progress).succeeded()) {
        std::vector<std::string> fetch = {"fetch",  "--quiet", "--no-recurse-submodules",
                                          "origin", move.from, move.to};
        if (Repository(submodule).isShallow())
            fetch.insert(fetch.begin() + 1, "--unshallow");
        askGit(submodule, fetch, progress);
    }
    const std::string shared = askGit(submodule, {"merge-base", move.from, move.to}, progress);
    PinPath path{commitsAfter(submodule, shared, move.from, progress)};
    std::ranges::reverse(path.commits);
    path.mergeBaseIndex = path.commits.size();
    path.commits.push_back(shared);
    for (std::string &commit : commitsAfter(submodule, shared, move.to, progress))
        path.commits.push_back(std::move(commit));
    return path;
}

std::vector<std::string> commitsAfter(const fs::path &repository, const std::string &earlier,
                                      const std::string &later, Progress &progress)
{
    const std::string listed = askGit(
        repository, {"rev-list", "--first-parent", "--reverse", earlier + ".." + later}, progress);
    std::vector<std::string> commits;
    for (const std::string_view commit : split(listed, '\n')) {
        if (!commit.empty())
            commits.emplace_back(commit);
    }
    return commits;
}

} // namespace benchtrail
