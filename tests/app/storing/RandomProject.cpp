#include "tests/app/storing/RandomProject.h"

#include "model/base/Files.h"
#include "model/base/Text.h"
#include "tests/support/Answers.h"
#include "tests/support/Commands.h"

#include <QProcess>

#include <fmt/format.h>

#include <array>
#include <thread>

namespace benchtrail::test {
namespace fs = std::filesystem;
namespace {

constexpr std::array machines = {"default", "mi300"};

/// Returns the argument of `forget --source` that covers every file with the same route as this
/// one.
std::string sourceOf(const LedgerFile &file)
{
    return file.route == Route::Branch ? Ledger::repository : *fs::path(file.path).begin();
}

bool mayChange(const LedgerFile &file)
{
    return file.route != Route::Pinned && file.route != Route::Custom;
}

} // namespace

RandomProject::RandomProject(unsigned seed, std::size_t historyDays, bool hasSource)
    : m_dice(seed), m_ledger{{.source = hasSource ? m_sandbox.path() / "source.git" : ""}},
      m_runs(m_dice, historyDays, m_ledger.config.source), m_results(Ledger::repository)
{
    fs::create_directory(Ledger::folder);
    fs::create_directory(Ledger::customFolder);
    m_results.commit(Ledger::branch, "Start", {{"README", "Results\n"}});
    m_ledger.config.hasPins = m_dice.oneIn(2);
    writeConfig(m_ledger.config.hasPins ? "start with pins" : "start without pins");
}

void RandomProject::importHistory()
{
    for (const char *machine : machines) {
        const Route route = m_dice.oneOf(std::array{Route::Typed, Route::Folder, Route::Branch});
        LedgerFile &file = newFile(route, machine, "csv");
        file.runs = m_runs.history(machine);
        m_steps += fmt::format("write the history of {} to {}\n", machine, file.path);
        deliver(file);
    }
}

void RandomProject::takeStep()
{
    using Self = RandomProject;
    constexpr std::array steps = {&Self::addFile,       &Self::addFile,      &Self::addFile,
                                  &Self::addFile,       &Self::changeFile,   &Self::changeFile,
                                  &Self::changeFile,    &Self::changeFile,   &Self::forget,
                                  &Self::forget,        &Self::importAgain,  &Self::changeJudging,
                                  &Self::changeJudging, &Self::changeReading};
    (this->*m_dice.oneOf(steps))();
}

std::string RandomProject::anyCommit()
{
    // Choose a file first and then one of its commits. Otherwise the two long histories would
    // supply nearly every commit.
    std::map<const LedgerFile *, std::vector<std::string>> commits;
    for (const auto &[file, run] : storedRuns())
        commits[file].push_back(run->commit);
    const auto index = static_cast<std::ptrdiff_t>(m_dice.below(commits.size()));
    return m_dice.oneOf(std::next(commits.begin(), index)->second);
}

void RandomProject::addFile()
{
    const Route route = m_dice.oneOf(
        std::array{Route::Typed, Route::Pinned, Route::Folder, Route::Branch, Route::Custom});
    const bool isDataJs = route != Route::Custom && m_dice.oneIn(3);
    const std::string machine = isDataJs ? "default" : m_dice.oneOf(machines);
    LedgerFile &file = newFile(route, machine,
                               route == Route::Custom ? "json"
                               : isDataJs             ? "js"
                                                      : "csv");
    if (route == Route::Pinned)
        file.pin = m_runs.pin();
    m_steps += "write " + file.path + " with";
    for (std::size_t left = route == Route::Custom ? 1 : 1 + m_dice.below(4); left > 0; --left)
        m_steps += " " + file.runs.emplace_back(m_runs.next(machine)).commit;
    m_steps += '\n';
    deliver(file);
}

/// Never changes a forgotten run, because it is not specified whether the changed run counts as a
/// new one or stays forgotten.
void RandomProject::changeFile()
{
    LedgerFile &file = m_ledger.files[m_dice.below(m_ledger.files.size())];
    std::vector<LedgerRun *> candidates;
    for (LedgerRun &run : file.runs) {
        if (run.isInFile && !run.isForgotten)
            candidates.push_back(&run);
    }
    if (!mayChange(file) || candidates.empty())
        return;
    LedgerRun &run = *m_dice.oneOf(candidates);
    const auto note = [&](const char *change, const LedgerRun &changed) {
        m_steps += fmt::format("{} {} in {}\n", change, changed.commit, file.path);
    };
    const std::size_t choice = m_dice.below(5);
    if (choice == 0) {
        note("correct", run);
        m_runs.measureAgain(run);
    } else if (choice == 1 && file.path.ends_with(".csv")) {
        note("add a row to", run);
        m_runs.addRow(run);
    } else if (choice == 2) {
        note("overwrite with a rerun", run);
        LedgerRun again = run;
        run.isInFile = false;
        m_runs.rerun(again);
        file.runs.push_back(std::move(again));
    } else {
        if (choice == 3) {
            note("trim", run);
            run.isInFile = false;
        }
        note("append", file.runs.emplace_back(m_runs.next(run.machine)));
    }
    deliver(file);
}

void RandomProject::importAgain()
{
    const LedgerFile &file = m_ledger.files[m_dice.below(m_ledger.files.size())];
    if (mayChange(file))
        importTyped(file);
}

void RandomProject::forget()
{
    const std::vector<RunInFile> stored = storedRuns();
    const std::size_t choice = m_dice.below(12);
    const std::string commit = choice < 6 ? anyCommit() : "";
    const std::string machine = choice == 5 || choice == 6 ? m_dice.oneOf(machines) : "";
    std::string source;
    if (choice > 6) {
        const LedgerFile &file = m_ledger.files[m_dice.below(m_ledger.files.size())];
        source = choice == 7 || file.route == Route::Branch ? sourceOf(file) : file.path;
    }

    std::vector<LedgerRun *> matches;
    for (const auto &[file, run] : stored) {
        if ((commit.empty() || run->commit == commit)
            && (machine.empty() || m_ledger.machineOf(*file, *run) == machine)
            && (source.empty() || file->path == source || sourceOf(*file) == source))
            matches.push_back(run);
    }
    // Always keep half as many runs as the first history has, so that later steps have data to
    // affect.
    if (matches.empty() || stored.size() - matches.size() < m_ledger.files[0].runs.size() / 2)
        return;
    for (LedgerRun *run : matches)
        run->isForgotten = true;
    std::vector<std::string> command = {"forget", "--yes"};
    for (const auto &[flag, value] : std::map<std::string, std::string>{
             {"--commit", commit}, {"--machine", machine}, {"--source", source}}) {
        if (!value.empty())
            command.insert(command.end(), {flag, value});
    }
    perform(command);
}

void RandomProject::changeJudging()
{
    LedgerConfig &config = m_ledger.config;
    const std::size_t choice = m_dice.below(5);
    if (choice < 2)
        config.aliases.flip(m_dice.below(config.aliases.size()));
    else if (choice < 4)
        config.rules.flip(m_dice.below(config.rules.size()));
    else
        config.hasPins = !config.hasPins;
    writeConfig(fmt::format("aliases {}, rules {}, pins {}", config.aliases.to_string(),
                            config.rules.to_string(), config.hasPins));
    // A change of the pins needs a sync, since only a command that reads the source repository
    // learns each commit's pins.
    if (m_dice.oneIn(3) || (choice == 4 && !config.source.empty()))
        perform({"sync", "--no-fetch"});
    else if (m_dice.oneIn(2))
        perform({"findings"});
}

void RandomProject::changeReading()
{
    LedgerConfig &config = m_ledger.config;
    if (config.customUnit.empty() || m_dice.oneIn(2))
        config.customUnit = config.customUnit == "ms" ? "us" : "ms";
    else
        config.hasPathPattern = !config.hasPathPattern;
    writeConfig(fmt::format("format in {}, pattern {}", config.customUnit, config.hasPathPattern));
    perform({"sync", "--no-fetch"});
}

LedgerFile &RandomProject::newFile(Route route, const std::string &machine, const char *extension)
{
    const std::map<Route, std::string> folders = {
        {Route::Typed, "typed"},
        {Route::Pinned, "pinned"},
        {Route::Folder, Ledger::folder},
        {Route::Branch, "on-branch"},
        {Route::Custom, fmt::format("{}/{}", Ledger::customFolder, machine)}};
    return m_ledger.files.emplace_back(LedgerFile{
        route, fmt::format("{}/{}.{}", folders.at(route), m_ledger.files.size(), extension)});
}

void RandomProject::deliver(LedgerFile &file)
{
    if (file.route == Route::Branch)
        m_results.commit(Ledger::branch, "Update", {{file.path, file.text()}});
    else
        m_sandbox.write(file.path, file.text());
    if (file.route == Route::Typed || file.route == Route::Pinned
        || (file.route != Route::Custom && m_dice.oneIn(5)))
        importTyped(file);
    else
        perform({"sync", "--no-fetch"});
}

/// Runs `import` on the file, or on its whole folder or branch. Unlike `sync`, this restores every
/// forgotten run that it reads, and must warn about that.
void RandomProject::importTyped(const LedgerFile &file)
{
    const bool isWhole = file.route == Route::Folder || file.route == Route::Branch;
    bool bringsBack = false;
    for (LedgerFile &other : m_ledger.files) {
        for (LedgerRun &run : other.runs) {
            if ((isWhole ? other.route == file.route : &other == &file)
                && (run.isInFile || file.route == Route::Branch))
                bringsBack = std::exchange(run.isForgotten, false) || bringsBack;
        }
    }
    std::vector<std::string> command = file.importCommand();
    if (isWhole)
        command = {"import", sourceOf(file)};
    if (file.route == Route::Branch)
        command.insert(command.end(), {"--ref", Ledger::branch});
    const Outcome outcome = perform(command);
    if (bringsBack && !m_wasKilled && !contains(outcome.err, "forgotten"))
        throw std::runtime_error("Forgotten runs came back with no warning: " + outcome.err);
}

void RandomProject::writeConfig(const std::string &change)
{
    m_steps += "config: " + change + "\n";
    m_sandbox.write("benchtrail.toml", m_ledger.config.text(true));
}

std::vector<RandomProject::RunInFile> RandomProject::storedRuns()
{
    std::vector<RunInFile> runs;
    for (LedgerFile &file : m_ledger.files) {
        for (LedgerRun &run : file.runs) {
            if (m_ledger.isStored(file, run))
                runs.emplace_back(&file, &run);
        }
    }
    return runs;
}

Outcome RandomProject::perform(const std::vector<std::string> &command)
{
    m_wasKilled = m_dice.oneIn(4);
    m_steps +=
        fmt::format("  $ {}{}\n", joined(command, " "), m_wasKilled ? "  (killed once)" : "");
    if (m_wasKilled)
        startAndKill(command, static_cast<double>(m_dice.below(100)) / 100);

    const auto start = std::chrono::steady_clock::now();
    Outcome outcome = m_sandbox.run(command);
    if (!m_wasKilled)
        m_lastDuration = std::chrono::steady_clock::now() - start;
    // A killed `forget` may already have removed the runs. Repeating it then matches nothing and
    // exits with 2.
    if (outcome.exitCode != 0 && !(m_wasKilled && command[0] == "forget" && outcome.exitCode == 2))
        throw std::runtime_error(fmt::format("Exit status {}: {}", outcome.exitCode, outcome.err));
    return outcome;
}

/// Starts the command and waits until it first writes to the database. It then waits for `share` of
/// the last undisturbed command's duration, and kills the process.
void RandomProject::startAndKill(const std::vector<std::string> &command, double share) const
{
    QStringList arguments;
    for (const std::string &word : command)
        arguments.append(QString::fromStdString(word));
    const auto stamps = [] {
        return stampOf(databaseFile) + stampOf(std::string(databaseFile) + "-journal");
    };
    const std::string before = stamps();
    QProcess process;
    startBenchtrail(process, arguments);
    while (process.state() != QProcess::NotRunning && stamps() == before)
        process.waitForFinished(1);
    std::this_thread::sleep_for(m_lastDuration * share);
    process.kill();
    process.waitForFinished();
}

} // namespace benchtrail::test
