#pragma once

#include "importers/ResultFile.h"
#include "model/config/CustomFormats.h"
#include "model/results/Run.h"

#include <vector>

namespace benchtrail {

/// Whether the file is among the format's, and has a number where the format looks for one.
bool hasLayout(const ResultFile &file, const CustomFormat &format);
std::vector<Run> readLayout(const ResultFile &file, const CustomFormat &format);

} // namespace benchtrail
