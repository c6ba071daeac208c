#pragma once

#include "model/results/Run.h"

namespace benchtrail {

/// Returns the tags that describe the conditions of a run: uncommitted changes, the build type, the
/// toolchain, CPU scaling, the processor and the GPU.
Tags conditionsAmong(const Tags &ofRun);

/// Whether a condition that both runs state differs, or only one run had uncommitted changes. The
/// samples of such runs are never pooled.
bool conditionsDiffer(const Tags &one, const Tags &other);

} // namespace benchtrail
