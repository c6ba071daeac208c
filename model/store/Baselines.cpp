#include "model/store/Baselines.h"

#include "model/Text.h"
#include "model/store/Schema.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {
namespace {

std::set<std::string> machinesOf(const Snapshot &snapshot)
{
    std::set<std::string> machines;
    for (const auto &[key, measurement] : snapshot)
        machines.insert(key.machine);
    return machines;
}

std::optional<std::size_t> lastMeasured(const Catalog &catalog, std::string_view machine,
                                        std::size_t end)
{
    const auto measured = catalog.coverage.find(machine);
    while (measured != catalog.coverage.end() && end-- > 0) {
        if (measured->second.contains(catalog.timeline.commits()[end].id))
            return end;
    }
    return std::nullopt;
}

std::string whyAncestryIsUnknown(Database &database, const Head &head)
{
    if (head.commit.name.empty())
        return "nothing says which commit the head was built from. Give it with --commit REV";
    if (readSetting<bool>(database, settings::sourceIsShallow).value_or(false))
        return "the source repository is a shallow clone, which does not reach the merge base. Run "
               "`git fetch --unshallow` there (in GitHub Actions, set `fetch-depth: 0`) and repeat";
    return "the source repository does not have the head's commit, or it shares no history with "
           "the main line. Fetch it there and repeat with --source REPO";
}

std::string whyChosen(Database &database, const Timeline &timeline, const Head &head,
                      const Commit &chosen)
{
    if (timeline.order() != Order::Source) {
        return fmt::format("the {} by {}; unverified without --source",
                           head.commit.onMain() ? "previous measured commit"
                                                : "last measured commit of main before the head,",
                           nameOf(timeline.order()));
    }
    const auto distance = static_cast<std::size_t>(head.fork->index - *chosen.position);
    if (head.fork->isOnChain)
        return fmt::format("the previous measured commit, {} before the head",
                           counted(distance, "commit"));
    if (distance == 0)
        return "the merge base";
    return fmt::format(
        "the nearest measured ancestor, {} before the merge base {}", counted(distance, "commit"),
        shortName(commitAtSourceIndex(database, head.fork->index).value_or(Commit()).name));
}

void keepMachinesOfFile(Snapshot &base, const Head &head)
{
    const std::set<std::string> machines = machinesOf(head.snapshot);
    if (head.isFile)
        std::erase_if(base,
                      [&](const auto &entry) { return !machines.contains(entry.first.machine); });
}

} // namespace

std::optional<std::size_t> ancestryEnd(const Timeline &timeline, const Commit &commit,
                                       std::optional<Fork> fork)
{
    if (commit.onMain())
        return timeline.indexOf(commit.id);
    if (timeline.order() == Order::Source && !fork)
        return std::nullopt;
    const auto isEarlier = [&](const Commit &onMain) {
        if (timeline.order() == Order::Source)
            return *onMain.position < fork->index + (fork->isOnChain ? 0 : 1);
        if (commit.bestTime() && onMain.bestTime())
            return onMain.bestTime() <= commit.bestTime();
        return commit.id == CommitId{} || onMain.id < commit.id;
    };
    const std::span<const Commit> mainLine = timeline.mainLine();
    return static_cast<std::size_t>(std::ranges::find_if_not(mainLine, isEarlier)
                                    - mainLine.begin());
}

Base chooseMainBase(Database &database, const Catalog &catalog, const Head &head)
{
    const Timeline &timeline = catalog.timeline;
    const std::optional<std::size_t> end = ancestryEnd(timeline, head.commit, head.fork);
    if (!end)
        return {{.why = whyAncestryIsUnknown(database, head)}};

    std::map<std::string, std::size_t> indexByMachine;
    std::size_t nearest = 0;
    for (const std::string &machine : machinesOf(head.snapshot)) {
        if (const auto index = lastMeasured(catalog, machine, *end)) {
            indexByMachine[machine] = *index;
            nearest = std::max(nearest, *index);
        }
    }
    if (indexByMachine.empty()) {
        return {{.why = "no earlier commit of the main line has results on the head's machines. "
                        "Import the results of one, under the same --machine"}};
    }

    const Commit &chosen = timeline.commits()[nearest];
    Base base = baseAtCommit(database, catalog, chosen, head);
    base.baseline.why = whyChosen(database, timeline, head, chosen);
    std::size_t lagging = 0;
    for (const auto &[machine, index] : indexByMachine) {
        if (index != nearest) {
            base.snapshot.merge(
                loadSnapshot(database, catalog, timeline.commits()[index], index + 1, machine));
            ++lagging;
        }
    }
    if (lagging > 0)
        base.baseline.why += fmt::format("; for {} that did not run it, the last commit run before",
                                         counted(lagging, "machine"));
    return base;
}

Base baseAtCommit(Database &database, const Catalog &catalog, const Commit &commit,
                  const Head &head)
{
    const std::size_t end =
        ancestryEnd(catalog.timeline, commit, loadFork(database, commit.id)).value_or(0);
    Base base{{commit.name, shortName(commit.name)},
              loadSnapshot(database, catalog, commit, end + (commit.onMain() ? 1 : 0))};
    keepMachinesOfFile(base.snapshot, head);
    return base;
}

} // namespace benchtrail
