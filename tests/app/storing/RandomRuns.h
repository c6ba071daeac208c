#pragma once

#include "tests/app/storing/Ledger.h"

#include <random>

namespace benchtrail::test {

/// Seeded choices, which are the same with every standard library.
class Dice
{
public:
    explicit Dice(unsigned seed) : m_engine(seed) {}

    std::size_t below(std::size_t count) { return m_engine() % count; }
    bool oneIn(std::size_t count) { return below(count) == 0; }

    template <typename List>
    auto oneOf(const List &list)
    {
        return list[below(list.size())];
    }

private:
    std::mt19937 m_engine;
};

/// Makes up the runs of a project that has a commit a day, and three steps: two within its history,
/// and one just after it.
class RandomRuns
{
public:
    /// With a path for a source repository, it makes one there and its commits are real.
    RandomRuns(Dice &dice, std::size_t historyDays, const std::filesystem::path &source);

    /// A tidy history with gaps: its counts never vary, and it states no direction.
    std::vector<LedgerRun> history(const std::string &machine);
    /// Of a new commit, an old one or a pull request. It may be misdated, and disagree with others.
    LedgerRun next(const std::string &machine);

    void measureAgain(LedgerRun &run);
    void rerun(LedgerRun &run);
    /// One more sample, or one more benchmark.
    void addRow(LedgerRun &run);
    std::string pin();

private:
    LedgerRun runOn(std::size_t day, const std::string &machine);
    std::string mainCommit(std::size_t day);
    std::string pullRequestCommit(std::size_t day);
    double latencyOf(const LedgerRun &run);
    void measureTidily(LedgerRun &run);

    Dice &m_dice;
    std::size_t m_historyDays;
    std::size_t m_nextDay;
    std::int64_t m_runCount = 0;
    std::optional<ScratchRepository> m_source;
    std::vector<std::string> m_mainCommits;
    std::map<std::size_t, std::string> m_pullRequestCommits;
};

} // namespace benchtrail::test
