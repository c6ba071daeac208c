#pragma once

#include "collectors/suites/Collector.h"
#include "model/base/Process.h"

namespace benchtrail {

struct LaunchRequest
{
    /// What progress and the raw files call it.
    std::string label;
    Words command;
    /// Holds other collectors off the GPU meanwhile, and notes which GPU it is.
    bool holdsGpu = false;
    std::optional<int> gpu;

    /// Called before each attempt.
    std::function<void()> onStart = [] {};
    std::function<void(std::string_view line)> onLine;
};

struct Launched
{
    Words command;
    ProcessOutcome outcome;
    /// Where it really ran.
    std::string host;
    std::optional<Gpu> gpu;
    double seconds = 0;
    /// Its standard output; the command and its standard error are beside it.
    std::filesystem::path rawFile;

    std::string describeFailure() const;
    /// With its machine, time, origin and tags, and no results yet.
    Run emptyRun() const;
    /// A run in which that series failed, with the end of the log.
    Run failedRun(const std::string &benchmark, const std::string &metric,
                  const std::string &cause) const;
};

/// Runs a command through the suite's launcher, within its time limit, and again after a failure
/// as often as it allows. Throws MachineError if the program, the GPU or the host is not there.
Launched launch(const CollectJob &job, const LaunchRequest &request);

/// benchtrail-hip and an action, with the options that all actions share.
Words workerCommand(const CollectJob &job, const std::string &action);

/// Those that the suite's commands would see. Throws MachineError, with the remedy, for none.
std::vector<Gpu> findGpus(const CollectJob &job);

/// local/HOST/GPU. The name holds the back end unless that is HIP, so that no two back ends meet.
std::string machineName(const std::string &host, const std::optional<Gpu> &gpu);

} // namespace benchtrail
