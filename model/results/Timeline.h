#pragma once

#include "model/results/Commit.h"

#include <map>
#include <span>
#include <unordered_map>

namespace benchtrail {

/// What determines the order of the main line. The numbers are stored in the database.
enum class Order { Source = 0, CommitTime = 1, RunTime = 2, File = 3 };

std::string_view nameOf(Order order);

/// Returns a sentence that says how commits are ordered and, if that is unverified, how to fix it.
std::string describe(Order order);

/// The commits that have results: the main line oldest first, then the others by time.
class Timeline
{
public:
    Timeline() = default;
    /// Maps the name of a commit without results to the main-line index of the next commit with
    /// results.
    using Gaps = std::map<std::string, std::size_t, std::less<>>;

    /// Commits with equal positions and times keep the order in which they are given.
    Timeline(std::vector<Commit> commits, Order order, Gaps gaps = {});

    Order order() const { return m_order; }
    std::span<const Commit> commits() const { return m_commits; }
    std::span<const Commit> mainLine() const { return commits().first(m_mainLineSize); }
    std::span<const Commit> offMain() const { return commits().subspan(m_mainLineSize); }

    /// The main-line commits that a decision refers to, but that have no results or no longer do.
    const Gaps &decidedGaps() const { return m_gaps; }

    std::optional<std::size_t> indexOf(CommitId id) const;
    const Commit &at(CommitId id) const { return m_commits[m_indexOf.at(id)]; }
    /// Returns how many commits of the main line are at or before a position.
    std::size_t countUpTo(std::int64_t position) const;
    /// Returns how many commits of the main line come before a commit. For a commit off the main
    /// line, those are the ones it was built on, judged by time if its merge base is unknown.
    std::size_t countBefore(const Commit &commit) const;
    /// Returns the first main-line index that is within `days` of the newest main-line commit.
    std::size_t startOfLastDays(int days) const;

private:
    std::vector<Commit> m_commits;
    std::unordered_map<CommitId, std::size_t> m_indexOf;
    std::size_t m_mainLineSize = 0;
    Order m_order = Order::File;
    Gaps m_gaps;
};

} // namespace benchtrail
