#pragma once

#include "importers/RunReader.h"
#include "model/Progress.h"
#include "model/store/Baselines.h"

namespace benchtrail {

/// A result file or folder as one side of a comparison, with the commit that it names, if any.
Head readSnapshot(const std::filesystem::path &path, const Mapping &mapping, Warnings &warnings,
                  Progress &progress);

} // namespace benchtrail
