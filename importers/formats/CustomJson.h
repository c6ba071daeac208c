#pragma once

#include "importers/ResultFile.h"
#include "model/config/CustomFormats.h"
#include "model/results/Run.h"

#include <vector>

namespace benchtrail {

/// Whether the file matches the format's glob, and has a number where the format expects one.
bool matchesCustomFormat(const ResultFile &file, const CustomFormat &format);
std::vector<Run> readCustomJson(const ResultFile &file, const CustomFormat &format);

} // namespace benchtrail
