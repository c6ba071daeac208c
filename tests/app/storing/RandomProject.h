#pragma once

#include "tests/app/storing/RandomRuns.h"

#include <chrono>

namespace benchtrail::test {

/// A project that imports, edits, forgets and reconfigures at random through the command line, and
/// records each step in a Ledger. A command that goes wrong throws std::runtime_error.
class RandomProject
{
public:
    RandomProject(unsigned seed, std::size_t historyDays, bool hasSource);

    void importHistory();
    void takeStep();

    const Sandbox &sandbox() const { return m_sandbox; }
    const Ledger &ledger() const { return m_ledger; }
    /// Returns a random commit that has a stored run.
    std::string anyCommit();
    /// A log of the steps so far, with a line for each change and each command.
    std::string steps() const { return m_steps; }

private:
    using RunInFile = std::pair<LedgerFile *, LedgerRun *>;

    void addFile();
    void changeFile();
    void importAgain();
    void forget();
    void changeJudging();
    void changeReading();

    LedgerFile &newFile(Route route, const std::string &machine, const char *extension);
    void deliver(LedgerFile &file);
    void importTyped(const LedgerFile &file);
    void writeConfig(const std::string &change);
    std::vector<RunInFile> storedRuns();

    /// Runs the command. One time in four, it first starts the same command as a process and kills
    /// it.
    Outcome perform(const std::vector<std::string> &command);
    void startAndKill(const std::vector<std::string> &command, double share) const;

    Sandbox m_sandbox;
    Dice m_dice;
    Ledger m_ledger;
    RandomRuns m_runs;
    ScratchRepository m_results;
    std::string m_steps;
    bool m_wasKilled = false;
    std::chrono::duration<double> m_lastDuration{};
};

} // namespace benchtrail::test
