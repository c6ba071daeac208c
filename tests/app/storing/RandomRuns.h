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

/// Generates the runs of a project with one commit a day. Its latency has three steps: two within
/// the initial history, and one just after it.
class RandomRuns
{
public:
    /// If `source` is not empty, creates a git repository there and uses its hashes as the commits.
    /// Otherwise the commits are labels such as `v7`.
    RandomRuns(Dice &dice, std::size_t historyDays, const std::filesystem::path &source);

    /// Returns a well-behaved history in which some days have no run. Its counts never vary at one
    /// commit, and no row states a better direction.
    std::vector<LedgerRun> history(const std::string &machine);
    /// Returns a run of a new commit, an existing commit or a pull request. The run may have a
    /// wrong date, and may disagree with other runs of its commit.
    LedgerRun next(const std::string &machine);

    /// Replaces the run's rows and keeps its time, as a corrected file does.
    void measureAgain(LedgerRun &run);
    /// Replaces the run's rows and its time, which makes it another run.
    void rerun(LedgerRun &run);
    /// Adds either another sample of `unet` or a sample of the benchmark `vae`.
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
