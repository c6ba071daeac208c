#pragma once

#include "app/workflows/demo/Story.h"

namespace benchtrail::demo {

/// The job_summary.json that the runner's suite would write for this build.
std::string jobSummary(const Runner &runner, Build build);

} // namespace benchtrail::demo
