#include "app/workflows/triage/Changes.h"

#include "importers/git/Patches.h"
#include "model/base/Error.h"
#include "model/base/Text.h"
#include "model/store/Commits.h"
#include "model/store/PlotData.h"
#include "model/store/SourceHistory.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {

namespace {

std::string fetchCommand(const std::filesystem::path &source)
{
    return fmt::format("`git -C {} fetch`", shellQuoted(source.string()));
}

void addFromSource(Store &store, CommitChanges &changes)
{
    const std::filesystem::path path = loadMainLineOrigin(store).repository;
    if (path.empty()) {
        changes.whyNoPatches =
            "The changed files come from the source repository. Import with --source REPO.";
        return;
    }
    try {
        const Repository source(path);
        const std::optional<std::string> hash = source.resolve(changes.commit.name);
        if (!hash) {
            changes.whyNoPatches = fmt::format(
                "The source repository lacks this commit. Run {}, and Sync.", fetchCommand(path));
            return;
        }
        if (const std::optional<PullRequest> stated =
                pullRequestIn(source.commit(*hash).value().message))
            changes.pullRequest = stated;
        addPatches(source, *hash, changes);
    } catch (const InputError &error) {
        changes.whyNoPatches = fmt::format("The changed files cannot be read. {}", error.what());
    }
}

} // namespace

CommitChanges changesOf(const std::string &commit, Store &store, const Catalog &catalog,
                        const Rules &rules)
{
    CommitChanges changes{findCommit(store, commit).value_or(Commit{.name = commit})};
    changes.pullRequest = pullRequestIn(changes.commit.subject);
    if (!changes.pullRequest && changes.commit.pullRequest)
        changes.pullRequest = PullRequest{*changes.commit.pullRequest};
    addFromSource(store, changes);
    for (const auto &[machine, measured] : catalog.coverage) {
        if (!measured.contains(changes.commit.id))
            continue;
        for (Event &event : loadEvents(store, catalog.timeline, rules, machine)) {
            const auto isSame = [&](const Event &other) {
                return other.tag == event.tag && other.after == event.after;
            };
            if (event.commit == changes.commit.id && std::ranges::none_of(changes.events, isSame))
                changes.events.push_back(std::move(event));
        }
    }
    return changes;
}

std::string staleSourceNotice(Store &store, const Timeline &timeline)
{
    const std::filesystem::path source = loadMainLineOrigin(store).repository;
    if (source.empty() || timeline.order() != Order::Source || timeline.mainLine().empty())
        return {};
    // Commits of pull requests are not counted, because even an up-to-date clone may lack them.
    const auto lacking = static_cast<std::size_t>(
        std::ranges::count_if(timeline.offMain(), [&](const Commit &commit) {
            return !commit.forkPosition && !commit.pullRequest && looksLikeHash(commit.name)
                   && (commit.branch.empty() || isMainBranch(commit.branch))
                   && (!commit.bestTime()
                       || commit.bestTime() > timeline.mainLine().back().bestTime());
        }));
    if (lacking == 0)
        return {};
    return fmt::format("The source repository seems older than the results: it lacks {}, which no "
                       "trend shows. Run {}, and Sync.",
                       counted(lacking, "measured commit"), fetchCommand(source));
}

} // namespace benchtrail
