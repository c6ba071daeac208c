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
    /// The user's own program may run as several ranks. Anything else runs once.
    bool mayHaveRanks = false;
    /// Its own duration is wanted, and so is taken where it runs.
    bool isTimed = false;
};

struct Launched
{
    Words command;
    ProcessOutcome outcome;
    /// Where it really ran.
    std::string host;
    std::optional<Gpu> gpu;
    /// Of the command alone, without any wait in a queue.
    double seconds = 0;
    /// The GPU's clocks, temperature and other load meanwhile, as tags for its results.
    Tags load;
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

/// Gives the results the tags of that load, and the run a tag that says whether the GPU was shared.
void noteLoad(Run &run, const Tags &load);

/// local/HOST/TARGET@PCI. The GPU's name is left out, since it changes with the container. The back
/// end is part of it unless that is HIP, so that no two back ends meet.
std::string machineName(const std::string &host, const std::optional<Gpu> &gpu);

} // namespace benchtrail
