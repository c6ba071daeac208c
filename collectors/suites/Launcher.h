#pragma once

#include "collectors/suites/Collector.h"
#include "model/base/Process.h"

namespace benchtrail {

struct LaunchRequest
{
    /// The command's name in the progress display and in the names of raw files.
    std::string label;
    Words command;
    /// Locks the GPU while the command runs, and records which GPU it is.
    bool holdsGpu = false;
    std::optional<int> gpu;

    /// Called before each attempt.
    std::function<void()> onStart = [] {};
    std::function<void(std::string_view line)> onLine;
    /// True for the user's own program, which runs on every rank of a Slurm job. Any other command
    /// runs on the first rank only.
    bool mayHaveRanks = false;
    /// True if the command's duration is a result. It is then measured on the host that runs it.
    bool isTimed = false;
};

struct Launched
{
    Words command;
    ProcessOutcome outcome;
    /// The host that really ran the command.
    std::string host;
    std::optional<Gpu> gpu;
    /// The command's duration. With `isTimed`, this leaves out any wait in a queue.
    double seconds = 0;
    /// The GPU's clocks, temperature and other users during the command, as tags for its results.
    Tags load;
    /// The file with the command's standard output. A .log file beside it has the command line and
    /// the standard error.
    std::filesystem::path rawFile;

    std::string describeFailure() const;
    /// A run with this launch's machine, time, origin and tags, and no results yet.
    Run emptyRun() const;
    /// A run in which that series failed, with the end of the log.
    Run failedRun(const std::string &benchmark, const std::string &metric,
                  const std::string &cause) const;
};

/// Runs a command through the suite's launcher, with the suite's time limit and retries. Throws
/// MachineError if the program, the GPU or the host is missing, or if the GPU stays locked.
Launched launch(const CollectJob &job, const LaunchRequest &request);

/// True if one of the launcher's words is that program, with or without a folder.
bool goesThrough(const Words &launcher, std::string_view program);

/// benchtrail-hip and an action, with the options that all actions share.
Words workerCommand(const CollectJob &job, const std::string &action);

/// The GPUs that the suite's commands would see. With none, throws a MachineError that says what to
/// do.
std::vector<Gpu> findGpus(const CollectJob &job);

/// Adds the GPU's load to the tags of each result, and sets the run's tag `gpu_use` to "shared" or
/// "alone".
void noteLoad(Run &run, const Tags &load);

/// Returns local/HOST/TARGET@PCI, or local/HOST/cpu with no GPU. The GPU's name is left out,
/// because it changes with the container. A back end other than HIP is included, so that two back
/// ends never share a series.
std::string machineName(const std::string &host, const std::optional<Gpu> &gpu);

} // namespace benchtrail
