#include "model/base/Process.h"

#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/base/Text.h"

#include <QProcess>
#include <QProcessEnvironment>
#include <QString>
#include <QStringList>

#include <fmt/format.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

namespace benchtrail {

namespace {

constexpr int pollMilliseconds = 50;
constexpr std::size_t longestLog = 1U << 20U;

/// Kills every process of a child's process group on destruction, however the wait for it ended.
class ProcessGroup
{
public:
    explicit ProcessGroup(QProcess &leader)
        : m_leader(leader), m_id(static_cast<pid_t>(leader.processId()))
    {
    }
    ProcessGroup(const ProcessGroup &) = delete;
    ProcessGroup &operator=(const ProcessGroup &) = delete;

    ~ProcessGroup()
    {
        // A launcher such as srun needs a moment to cancel its job.
        if (m_leader.state() != QProcess::NotRunning) {
            kill(-m_id, SIGTERM);
            m_leader.terminate();
            m_leader.waitForFinished(2000);
        }
        kill(-m_id, SIGKILL);
        m_leader.kill();
        m_leader.waitForFinished(2000);
    }

private:
    QProcess &m_leader;
    pid_t m_id;
};

void start(QProcess &process, const ProcessRequest &request)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const std::string &name : request.hiddenVariables)
        environment.remove(QString::fromStdString(name));
    for (const auto &[name, value] : request.environment)
        environment.insert(QString::fromStdString(name), QString::fromStdString(value));
    QStringList arguments;
    for (const std::string &word : request.command)
        arguments.append(QString::fromStdString(word));
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(QString::fromStdString(request.folder));
    process.setStandardInputFile(QProcess::nullDevice());
    process.setChildProcessModifier([keepsTerminal = request.keepsTerminal] {
        if (!keepsTerminal)
            setsid();
        prctl(PR_SET_PDEATHSIG, SIGTERM);
    });
    const QString program = arguments.takeFirst();
    process.start(program, arguments);
    if (!process.waitForStarted(-1))
        throw MachineError(
            fmt::format("{} could not be started. Is it installed, executable and on the PATH?",
                        request.command.front()));
}

} // namespace

std::string ProcessOutcome::describeFailure() const
{
    constexpr std::size_t longestTail = 600;
    std::string how = end == End::TimedOut  ? "ran out of time"
                      : end == End::Crashed ? "crashed"
                                            : fmt::format("exited with {}", exitCode);
    const std::string_view log = trimmed(trimmed(err).empty() ? out : err);
    if (log.empty())
        return how;
    return fmt::format(
        "{}: {}{}", how, log.size() > longestTail ? "…" : "",
        decodeText(std::string(log.substr(log.size() - std::min(log.size(), longestTail)))));
}

ProcessOutcome runProcess(const ProcessRequest &request, Progress &progress)
{
    QProcess process;
    start(process, request);
    const ProcessGroup group(process);
    const auto started = std::chrono::steady_clock::now();
    ProcessOutcome outcome;
    std::size_t lineStart = 0;
    for (bool isRunning = true; isRunning;) {
        process.waitForFinished(pollMilliseconds);
        isRunning = process.state() != QProcess::NotRunning;
        outcome.out += process.readAllStandardOutput().toStdString();
        outcome.err += process.readAllStandardError().toStdString();
        // Cut the middle out of a long log: the start says where it ran, and the end how it failed.
        if (outcome.err.size() > longestLog)
            outcome.err.erase(longestLog / 16, outcome.err.size() - longestLog);
        for (std::size_t end = 0;
             request.onLine && (end = outcome.out.find('\n', lineStart)) != std::string::npos;
             lineStart = end + 1)
            request.onLine(std::string_view(outcome.out).substr(lineStart, end - lineStart));
        progress.advance(request.phase, 0, 0);
        if (isRunning && request.timeLimit
            && std::chrono::steady_clock::now() - started > *request.timeLimit) {
            outcome.end = ProcessOutcome::End::TimedOut;
            return outcome;
        }
    }
    outcome.end = process.exitStatus() == QProcess::CrashExit ? ProcessOutcome::End::Crashed
                                                              : ProcessOutcome::End::Exited;
    outcome.exitCode = process.exitCode();
    return outcome;
}

std::filesystem::path siblingProgram(std::string_view name)
{
    const std::filesystem::path beside =
        std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
    // In a build tree, the test programs are in a folder beside bin/.
    const std::filesystem::path inBin = beside.parent_path().parent_path() / "bin" / name;
    return !std::filesystem::exists(beside) && std::filesystem::exists(inBin) ? inBin : beside;
}

std::string commandLine(const std::vector<std::string> &command)
{
    std::vector<std::string> words(command.size());
    std::ranges::transform(command, words.begin(), shellQuoted);
    return joined(words, " ");
}

} // namespace benchtrail
