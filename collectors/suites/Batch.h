#pragma once

#include "collectors/suites/Collector.h"
#include "model/base/Process.h"

namespace benchtrail {

/// Submits the process's command to sbatch as a script, waits for the job, and returns its output.
/// The job is cancelled if the time runs out or the user stops.
ProcessOutcome runBatchJob(Words launcher, ProcessRequest process, const std::string &launchId,
                           const CollectJob &job);

} // namespace benchtrail
