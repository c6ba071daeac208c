#pragma once

#include "collectors/suites/Collector.h"
#include "model/base/Process.h"

namespace benchtrail {

bool isBatchLauncher(const Words &launcher);

/// Has sbatch run the process's command as a script, waits for the job, and gives its output. The
/// job is cancelled if the wait ends before it does.
ProcessOutcome runBatchJob(Words launcher, ProcessRequest process, const std::string &launchId,
                           const CollectJob &job);

} // namespace benchtrail
