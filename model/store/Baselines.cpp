#include "model/store/Baselines.h"

#include "model/base/Text.h"
#include "model/report/MarkdownText.h"
#include "model/store/Commits.h"
#include "model/store/Schema.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {

BaselineFinder::BaselineFinder(Database &database, const Catalog &catalog, const Rules &rules,
                               const Head &head)
    : m_database(database), m_catalog(catalog), m_head(head), m_reader(database, catalog, rules)
{
    for (const auto &[key, measurement] : head.snapshot)
        m_machines.insert(key.machine);
}

/// The index of the timeline before which lies the main line that the commit was built on.
std::optional<std::size_t> BaselineFinder::ancestryEnd(const Commit &commit,
                                                       std::optional<Fork> fork) const
{
    const Timeline &timeline = m_catalog.timeline;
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

std::optional<std::size_t> BaselineFinder::lastUsable(const std::string &machine, std::size_t end)
{
    const auto measured = m_catalog.coverage.find(machine);
    while (measured != m_catalog.coverage.end() && end-- > 0) {
        const Commit &commit = m_catalog.timeline.commits()[end];
        if (!measured->second.contains(commit.id))
            continue;
        if (m_database.value<bool>(
                "SELECT 1 FROM runs WHERE commit_id = ? AND machine = ? AND NOT contradicts_pin",
                commit.id, machine))
            return end;
        m_refused.insert(commit.name);
    }
    return std::nullopt;
}

void BaselineFinder::addHistory(Snapshot &snapshot, std::size_t end)
{
    for (auto &[key, measurement] : snapshot) {
        const Series *series = m_reader.stored(measurement.series);
        if (series && series->kind == Kind::Noisy)
            measurement.history = m_reader.recent(*series, end).values;
    }
}

void BaselineFinder::addNoise(Snapshot &snapshot)
{
    addHistory(
        snapshot,
        ancestryEnd(m_head.commit, m_head.fork).value_or(m_catalog.timeline.mainLine().size()));
}

/// A benchmark that the baseline left out or failed is not new, and must not pass unjudged.
void BaselineFinder::addEarlierValues(Snapshot &base, std::size_t end)
{
    for (const auto &[key, head] : m_head.snapshot) {
        const auto present = base.find(key);
        const Series *series = m_reader.stored(head.series);
        if (!series || head.samples.status != Status::Ok
            || (present != base.end() && present->second.samples.status == Status::Ok))
            continue;
        for (Trend trend = m_reader.recent(*series, end); !trend.commits.empty();
             trend.commits.pop_back(), trend.values.pop_back()) {
            Measurement earlier =
                m_reader.at(m_catalog.timeline.at(trend.commits.back()), *series).value();
            if (earlier.contradictsPin)
                continue;
            earlier.history = trend.values;
            base.erase(key);
            base.emplace(key, std::move(earlier));
            break;
        }
    }
}

std::string BaselineFinder::whyAncestryIsUnknown()
{
    if (m_head.commit.name.empty())
        return "nothing says which commit the head was built from. Give it with `--commit REV`";
    if (readSetting<bool>(m_database, settings::sourceIsShallow).value_or(false))
        return "the source repository is a shallow clone, which does not reach the merge base. Run "
               "`git fetch --unshallow` there (in GitHub Actions, set `fetch-depth: 0`) and repeat";
    return "the source repository does not have the head's commit, or it shares no history with "
           "the main line. Fetch it there and repeat with `--source REPO`";
}

std::string BaselineFinder::whyChosen(const Commit &chosen)
{
    if (m_catalog.timeline.order() != Order::Source) {
        return fmt::format("the {} by {}; unverified without `--source`",
                           m_head.commit.onMain() ? "previous measured commit"
                                                  : "last measured commit of main before the head,",
                           nameOf(m_catalog.timeline.order()));
    }
    const auto distance = static_cast<std::size_t>(m_head.fork->index - *chosen.position);
    if (m_head.fork->isOnChain)
        return fmt::format("the previous measured commit, {} before the head",
                           counted(distance, "commit"));
    if (distance == 0)
        return "the merge base";
    return fmt::format(
        "the nearest measured ancestor, {} before the merge base {}", counted(distance, "commit"),
        shortName(commitAtSourceIndex(m_database, m_head.fork->index).value_or(Commit()).name));
}

Base BaselineFinder::main()
{
    const Timeline &timeline = m_catalog.timeline;
    const std::optional<std::size_t> end = ancestryEnd(m_head.commit, m_head.fork);
    const bool isShallow = readSetting<bool>(m_database, settings::sourceIsShallow).value_or(false);
    // A shallow source that holds no measured commit leaves the order to dates, which is a guess.
    if (!end || (isShallow && timeline.order() != Order::Source))
        return {{.why = whyAncestryIsUnknown()}};

    std::map<std::string, std::size_t> indexByMachine;
    std::size_t nearest = 0;
    for (const std::string &machine : m_machines) {
        if (const std::optional<std::size_t> index = lastUsable(machine, *end))
            nearest = std::max(nearest, indexByMachine[machine] = *index);
    }
    const std::string refusal =
        m_refused.empty() ? ""
                          : fmt::format("{} {} built with another pin than the source has there",
                                        m_refused.size() == 1 ? commitReference(*m_refused.begin())
                                                              : counted(m_refused.size(), "commit"),
                                        m_refused.size() == 1 ? "was" : "were");
    if (indexByMachine.empty() && !refusal.empty())
        return {{.why = refusal + ". Rebuild it with its own pin, and import that run"}};
    if (indexByMachine.empty())
        return {{.why = isShallow
                            ? whyAncestryIsUnknown()
                            : "no earlier commit of the main line has results on the head's "
                              "machines. Import the results of one, under the same `--machine`"}};

    const Commit &chosen = timeline.commits()[nearest];
    Base base = at(chosen);
    for (const auto &[machine, index] : indexByMachine) {
        if (index == nearest)
            continue;
        std::erase_if(base.snapshot,
                      [&name = machine](const auto &entry) { return entry.first.machine == name; });
        Snapshot lagging = m_reader.at(timeline.commits()[index], machine);
        addHistory(lagging, index + 1);
        base.snapshot.merge(lagging);
    }
    addEarlierValues(base.snapshot, *end);

    base.baseline.why = whyChosen(chosen);
    if (!refusal.empty())
        base.baseline.why += fmt::format(" ({}, and refused)", refusal);
    const auto older = std::ranges::count_if(
        base.snapshot, [&](const auto &entry) { return entry.second.commit != chosen.name; });
    if (older > 0)
        base.baseline.why +=
            fmt::format("; for {} with no value there, the last one before",
                        counted(static_cast<std::size_t>(older), "series", "series"));
    return base;
}

Base BaselineFinder::latestTag(const std::string &glob)
{
    if (m_catalog.timeline.order() != Order::Source)
        return {{.why = "tags come from the source repository. Import with `--source REPO`"}};
    if (!m_head.fork)
        return {{.why = whyAncestryIsUnknown()}};

    // A tag on a release branch counts from where that branch left the main line.
    Query query = m_database.query(R"sql(
        SELECT refs.name, commits.id FROM refs JOIN commits ON commits.name = commit_name
        WHERE is_tag AND coalesce(source_index, fork_index) <= ? AND commits.name != ?
        ORDER BY coalesce(source_index, fork_index) DESC, time DESC, refs.name DESC)sql",
                                   m_head.fork->index, m_head.commit.name);
    while (query.next()) {
        const auto tag = query.get<std::string>(0);
        if (!matchesGlob(glob, tag))
            continue;
        const Commit commit = loadCommit(m_database, query.get<CommitId>(1));
        Base base = at(commit);
        if (base.snapshot.empty())
            return {{.why = fmt::format(
                         "the latest tag, {}, has no results. Measure {}, and import them",
                         codeSpan(tag), shortName(commit.name))}};
        base.baseline = {commit.name, tag, "the latest tag that matches " + codeSpan(glob)};
        return base;
    }
    return {{.why = fmt::format("no tag before the head matches {}. Run `git fetch --tags` in the "
                                "source, or set `release_tags`",
                                codeSpan(glob))}};
}

Base BaselineFinder::at(const Commit &commit)
{
    Base base{{commit.name, shortName(commit.name), "as given"}};
    base.snapshot = m_reader.at(commit);
    if (m_head.isFile)
        std::erase_if(base.snapshot, [&](const auto &entry) {
            const std::string &machine = entry.first.machine;
            return !m_machines.contains(machine)
                   && (!m_head.speaksForAllMachines || machine.starts_with("local/"));
        });
    addHistory(base.snapshot, ancestryEnd(commit, loadFork(m_database, commit.id)).value_or(0)
                                  + (commit.onMain() ? 1 : 0));
    return base;
}

} // namespace benchtrail
