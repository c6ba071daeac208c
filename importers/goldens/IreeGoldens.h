#pragma once

#include "importers/ResultFile.h"
#include "model/results/Golden.h"

namespace benchtrail {

/// A test of the sharktank_models or torch_models suite, or a machine of torch_ops. Other JSON
/// gives nothing.
std::vector<Golden> readIreeJsonGoldens(const ResultFile &file);

/// The --goldentime-…, --goldendispatch-… and --goldensize-… flags of a workflow.
std::vector<Golden> readIreeFlagGoldens(const FileText &file);

} // namespace benchtrail
