#pragma once

#include "importers/ResultFile.h"
#include "model/results/Golden.h"

namespace benchtrail {

/// Reads the config of a test in IREE's sharktank_models or torch_models suite, or of a machine in
/// torch_ops. Returns an empty list for any other JSON.
std::vector<Golden> readIreeJsonGoldens(const ResultFile &file);

/// Reads the --goldentime-…, --goldendispatch-… and --goldensize-… flags in a CI workflow.
std::vector<Golden> readIreeFlagGoldens(const FileText &file);

} // namespace benchtrail
