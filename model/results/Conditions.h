#pragma once

#include "model/results/Run.h"

namespace benchtrail {

/// The tags of a run that say how it was made: whether its tree had uncommitted changes, the type
/// of its build, CPU scaling, and the processor and the GPU.
Tags conditionsAmong(const Tags &ofRun);

/// Whether a condition that both state differs, or only one had uncommitted changes. The samples
/// of such runs never pool.
bool conditionsDiffer(const Tags &one, const Tags &other);

} // namespace benchtrail
