#include "model/results/Timeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace benchtrail {

std::string_view nameOf(Order order)
{
    switch (order) {
    case Order::Source:
        return "source";
    case Order::CommitTime:
        return "commit time";
    case Order::RunTime:
        return "run time";
    case Order::File:
        break;
    }
    return "file order";
}

std::string describe(Order order)
{
    if (order == Order::Source)
        return "Commits follow the main line of the source repository.";
    return fmt::format("Trends are unverified: commits follow {}. To follow the main line, import "
                       "results that name their commits, with --source REPO.",
                       nameOf(order));
}

Timeline::Timeline(std::vector<Commit> commits, Order order, Gaps gaps)
    : m_commits(std::move(commits)), m_order(order), m_gaps(std::move(gaps))
{
    std::ranges::stable_sort(m_commits, {}, [](const Commit &commit) {
        return std::tuple(!commit.onMain(), commit.position, commit.bestTime());
    });
    for (const Commit &commit : m_commits) {
        m_indexOf.emplace(commit.id, m_indexOf.size());
        m_mainLineSize += commit.onMain() ? 1U : 0U;
    }
}

std::optional<std::size_t> Timeline::indexOf(CommitId id) const
{
    const auto found = m_indexOf.find(id);
    return found == m_indexOf.end() ? std::nullopt : std::optional(found->second);
}

std::size_t Timeline::countUpTo(std::int64_t position) const
{
    const std::span<const Commit> line = mainLine();
    return static_cast<std::size_t>(
        std::ranges::upper_bound(line, position, {},
                                 [](const Commit &commit) { return *commit.position; })
        - line.begin());
}

std::size_t Timeline::countBefore(const Commit &commit) const
{
    if (commit.onMain())
        return indexOf(commit.id).value();
    if (commit.forkPosition && m_order == Order::Source)
        return countUpTo(*commit.forkPosition);
    std::size_t count = m_mainLineSize;
    while (count > 0 && commit.bestTime() && m_commits[count - 1].bestTime() > commit.bestTime())
        --count;
    return count;
}

std::size_t Timeline::startOfLastDays(int days) const
{
    if (m_mainLineSize == 0 || !mainLine().back().bestTime())
        return 0;
    const Time since{mainLine().back().bestTime()->unixMilliseconds
                     - days * Time::millisecondsPerDay};
    std::size_t start = m_mainLineSize - 1;
    while (start > 0 && m_commits[start - 1].bestTime().value_or(since) >= since)
        --start;
    return start;
}

} // namespace benchtrail
