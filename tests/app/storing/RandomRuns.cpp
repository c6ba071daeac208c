#include "tests/app/storing/RandomRuns.h"

#include <fmt/format.h>

#include <array>

namespace benchtrail::test {
namespace {

constexpr std::int64_t firstDay = 1'600'000'000;
constexpr std::int64_t secondsInDay = 86'400;
constexpr std::array pins = {"aaaa1111", "bbbb2222"};

std::size_t dayOf(const LedgerRun &run)
{
    return static_cast<std::size_t>((run.commitTime - firstDay) / secondsInDay);
}

} // namespace

RandomRuns::RandomRuns(Dice &dice, std::size_t historyDays, const std::filesystem::path &source)
    : m_dice(dice), m_historyDays(historyDays), m_nextDay(historyDays)
{
    if (!source.empty())
        m_source.emplace(source);
}

std::vector<LedgerRun> RandomRuns::history(const std::string &machine)
{
    std::vector<LedgerRun> runs;
    for (std::size_t day = 0; day < m_historyDays; ++day) {
        if (!m_dice.oneIn(8))
            measureTidily(runs.emplace_back(runOn(day, machine)));
    }
    return runs;
}

LedgerRun RandomRuns::next(const std::string &machine)
{
    // Half the time an existing commit is chosen from the last four, so that several runs often
    // share a commit.
    const std::size_t reach = m_dice.oneIn(2) ? 4 : m_nextDay;
    const std::size_t day = m_dice.oneIn(3) ? m_nextDay++ : m_nextDay - 1 - m_dice.below(reach);
    LedgerRun run = runOn(day, machine);
    if (m_dice.oneIn(6)) {
        run.pullRequest = day + 1;
        if (!m_dice.oneIn(4))
            run.commit = pullRequestCommit(day);
    }
    if (m_dice.oneIn(12))
        run.time -= secondsInDay * static_cast<std::int64_t>(m_dice.below(m_historyDays));
    measureAgain(run);
    return run;
}

void RandomRuns::measureAgain(LedgerRun &run)
{
    measureTidily(run);
    if (m_dice.oneIn(5))
        run.rows[1].value = 999;
    if (m_dice.oneIn(8))
        run.rows[0].value = 3 * latencyOf(run);
    if (m_dice.oneIn(2))
        run.rows.push_back({"old", "latency", latencyOf(run), "ms"});
    if (m_dice.oneIn(4))
        run.rows.push_back({"old", "dispatches", 7, "count"});
    if (m_dice.oneIn(2))
        run.rows.push_back({"clip", "latency",
                            m_dice.oneIn(5) ? std::nullopt : std::optional(latencyOf(run) / 10),
                            "ms"});
    if (m_dice.oneIn(2))
        run.rows.push_back({m_dice.oneIn(2) ? "old" : "unet", "score", latencyOf(run), "",
                            m_dice.oneIn(2) ? "higher" : "lower"});
}

void RandomRuns::rerun(LedgerRun &run)
{
    run.time = run.commitTime + ++m_runCount;
    measureAgain(run);
}

void RandomRuns::addRow(LedgerRun &run)
{
    run.rows.push_back({m_dice.oneIn(2) ? "unet" : "vae", "latency", latencyOf(run), "ms"});
}

std::string RandomRuns::pin()
{
    return m_dice.oneOf(pins);
}

LedgerRun RandomRuns::runOn(std::size_t day, const std::string &machine)
{
    const std::int64_t midnight = firstDay + secondsInDay * static_cast<std::int64_t>(day);
    return {.commit = mainCommit(day),
            .commitTime = midnight,
            .machine = machine,
            .time = midnight + ++m_runCount};
}

std::string RandomRuns::mainCommit(std::size_t day)
{
    if (!m_source)
        return fmt::format("v{}", day);
    for (std::size_t made = m_mainCommits.size(); made <= day; ++made) {
        std::map<std::string, std::string> files;
        if (made == 0 || made == m_historyDays - 2)
            files["llvm.txt"] = pins.at(made == 0 ? 0 : 1);
        m_mainCommits.push_back(m_source->commit("main", fmt::format("Day {}", made), files));
    }
    return m_mainCommits[day];
}

std::string RandomRuns::pullRequestCommit(std::size_t day)
{
    std::string branch = fmt::format("proposal-{}", day);
    if (!m_source)
        return branch;
    if (!m_pullRequestCommits.contains(day)) {
        m_source->setRef("refs/heads/" + branch, mainCommit(day));
        m_pullRequestCommits[day] = m_source->commit(branch, "Propose");
    }
    return m_pullRequestCommits[day];
}

double RandomRuns::latencyOf(const LedgerRun &run)
{
    const std::size_t day = dayOf(run);
    const double level = day < m_historyDays * 3 / 10   ? 100
                         : day < m_historyDays * 8 / 10 ? 130
                         : day < m_historyDays + 2      ? 115
                                                        : 160;
    return level + static_cast<double>(m_dice.below(200'000)) / 100'000;
}

void RandomRuns::measureTidily(LedgerRun &run)
{
    run.rows = {{"unet", "latency", latencyOf(run), "ms"},
                {"unet", "dispatches", dayOf(run) < m_historyDays / 2 ? 100 : 104, "count"}};
}

} // namespace benchtrail::test
