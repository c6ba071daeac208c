#pragma once

#include "model/Run.h"
#include "model/Warnings.h"

namespace benchtrail {

/// Passes a run through every check. A doubtful value costs its own sample, never the run.
void checkRun(Run &run, Warnings &warnings);

} // namespace benchtrail
