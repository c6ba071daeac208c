#pragma once

#include "model/results/Kernel.h"
#include "model/results/Run.h"
#include "model/store/sql/Database.h"

namespace benchtrail {

enum class KernelSetId : std::int64_t {};

KernelSetId storeKernelSet(Database &database, const KernelSet &set);
KernelSet loadKernelSet(Database &database, KernelSetId id);

/// What to do if the run already has a set of the same origin (binary or profile) for that
/// benchmark.
enum class IfAttached { Replace, Keep };
void attachKernelSet(Database &database, RunId run, const std::string &benchmark, KernelSetId set,
                     IfAttached ifAttached);

std::vector<AttachedKernels> loadAttachedKernels(Database &database, RunId run);

/// Deletes the sets that no run has, and the kernels that only those sets contained. The ids of the
/// deleted rows may be reused, so nothing may cache them across transactions.
void removeUnusedKernels(Database &database);

} // namespace benchtrail
