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
    /// The program and its arguments. No shell reads them.
    std::vector<std::string> command;
    std::filesystem::path folder;
    /// Added to this process's own.
    std::map<std::string, std::string> environment;
    std::optional<std::chrono::milliseconds> timeLimit;
    /// It stays in this process's group, and so can ask for a password on its terminal.
    bool keepsTerminal = false;
    /// What progress calls it.
    std::string phase;
    /// Gets each line of its standard output as it comes.
    std::function<void(std::string_view line)> onLine;
    /// The variables of this process that it does not get.
    std::vector<std::string> hiddenVariables;
};

struct ProcessOutcome
{
    enum class End { Exited, Crashed, TimedOut } end = End::Exited;
    int exitCode = 0;
    std::string out;
    std::string err;

    bool succeeded() const { return end == End::Exited && exitCode == 0; }
    /// "exited with 2", "crashed" or "ran out of time", and the end of what it wrote.
    std::string describeFailure() const;
};

/// Runs it in a process group of its own, all of which ends on a time-out or a stop. Throws
/// MachineError if it cannot be started.
ProcessOutcome runProcess(const ProcessRequest &request, Progress &progress);

/// The program of that name that was installed beside this one.
std::filesystem::path siblingProgram(std::string_view name);
/// Quoted for a shell.
std::string commandLine(const std::vector<std::string> &command);

} // namespace benchtrail
