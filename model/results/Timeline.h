#pragma once

#include "model/results/Commit.h"

#include <map>
#include <span>
#include <unordered_map>

namespace benchtrail {

/// What the order of the main line rests on. The numbers are stored in the database.
enum class Order { Source = 0, CommitTime = 1, RunTime = 2, File = 3 };

std::string_view nameOf(Order order);

/// One sentence on the order, with the remedy when it is unverified.
std::string describe(Order order);

/// The commits that have results: the main line oldest first, then the others by time.
class Timeline
{
public:
    Timeline() = default;
    /// For each commit that has no results, the index of the main line that would follow it.
    using Gaps = std::map<std::string, std::size_t, std::less<>>;

    /// Commits that nothing else tells apart keep the order in which they are given.
    Timeline(std::vector<Commit> commits, Order order, Gaps gaps = {});

    Order order() const { return m_order; }
    std::span<const Commit> commits() const { return m_commits; }
    std::span<const Commit> mainLine() const { return commits().first(m_mainLineSize); }
    std::span<const Commit> offMain() const { return commits().subspan(m_mainLineSize); }

    /// The commits of the main line that a decision names, but that have no results (any more).
    const Gaps &decidedGaps() const { return m_gaps; }

    std::optional<std::size_t> indexOf(CommitId id) const;
    const Commit &at(CommitId id) const { return m_commits[m_indexOf.at(id)]; }
    /// How many commits of the main line lie at or before a place on it.
    std::size_t countUpTo(std::int64_t position) const;
    /// How many commits of the main line a commit off it was built on.
    std::size_t countBefore(const Commit &offMain) const;
    /// The first index of the main line within so many days of its newest commit.
    std::size_t startOfLastDays(int days) const;

private:
    std::vector<Commit> m_commits;
    std::unordered_map<CommitId, std::size_t> m_indexOf;
    std::size_t m_mainLineSize = 0;
    Order m_order = Order::File;
    Gaps m_gaps;
};

} // namespace benchtrail
