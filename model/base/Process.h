#pragma once

#include "model/base/Progress.h"

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace benchtrail {

struct ProcessRequest
{
    /// The program and its arguments. They are passed as they are, without a shell.
    std::vector<std::string> command;
    std::filesystem::path folder;
    /// Variables that the child gets in addition to this process's environment.
    std::map<std::string, std::string> environment;
    std::optional<std::chrono::milliseconds> timeLimit;
    /// Keeps the child in this process's group, so that it can ask for a password on the terminal.
    bool keepsTerminal = false;
    /// The label that the progress display shows while the child runs.
    std::string phase;
    /// Called with each line of the child's standard output as it arrives.
    std::function<void(std::string_view line)> onLine;
    /// Variables of this process's environment that the child must not inherit.
    std::vector<std::string> hiddenVariables;
};

struct ProcessOutcome
{
    enum class End { Exited, Crashed, TimedOut } end = End::Exited;
    int exitCode = 0;
    std::string out;
    std::string err;

    bool succeeded() const { return end == End::Exited && exitCode == 0; }
    /// Returns "exited with 2", "crashed" or "ran out of time", followed by the end of the child's
    /// standard error, or of its standard output if that is all it wrote.
    std::string describeFailure() const;
};

/// Runs a command and waits for it. The child gets its own process group (see `keepsTerminal`), and
/// the whole group is killed on a timeout or a cancellation. Throws MachineError if the command
/// cannot be started.
ProcessOutcome runProcess(const ProcessRequest &request, Progress &progress);

/// Returns the path of another of benchtrail's programs, installed beside the running one.
std::filesystem::path siblingProgram(std::string_view name);
/// Joins the words into one line, each quoted for a shell.
std::string commandLine(const std::vector<std::string> &command);

} // namespace benchtrail
