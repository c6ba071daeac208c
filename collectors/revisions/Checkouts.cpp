#include "collectors/revisions/Checkouts.h"

#include "importers/git/Remote.h"
#include "model/base/Error.h"
#include "model/base/Text.h"

#include <fmt/format.h>

namespace benchtrail {

namespace fs = std::filesystem;

std::string askGit(const fs::path &repository, const std::vector<std::string> &arguments,
                   Progress &progress)
{
    const ProcessOutcome outcome =
        runGit(repository, arguments, "git " + arguments.front(), progress);
    if (!outcome.succeeded())
        throw InputError(fmt::format("git {} {}", arguments.front(), outcome.describeFailure()));
    return std::string(trimmed(outcome.out));
}

std::vector<std::string> submodulesOf(const fs::path &checkout, Progress &progress)
{
    // Each entry is "MODE HASH STAGE", a tab and the path.
    const std::string listed = askGit(checkout, {"ls-files", "--stage", "-z"}, progress);
    std::vector<std::string> paths;
    for (const std::string_view entry : split(listed, '\0')) {
        if (entry.starts_with("160000 "))
            paths.emplace_back(entry.substr(entry.find('\t') + 1));
    }
    return paths;
}

std::string uncommittedChanges(const fs::path &checkout, Progress &progress)
{
    // Git would look inside the submodules itself, but it obeys their `ignore` settings below the
    // first level. So it is only asked whether they moved, and each is then visited here.
    std::string changes = askGit(
        checkout, {"diff-index", "--patch", "--full-index", "--ignore-submodules=dirty", "HEAD"},
        progress);
    for (const std::string &path : submodulesOf(checkout, progress)) {
        if (!fs::exists(checkout / path / ".git"))
            continue;
        if (const std::string inner = uncommittedChanges(checkout / path, progress); !inner.empty())
            changes += fmt::format("\nIn {}:\n{}", path, inner);
    }
    return changes;
}

} // namespace benchtrail
