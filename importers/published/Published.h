#pragma once

#include "importers/Format.h"
#include "importers/ResultFile.h"
#include "model/triage/Decision.h"

#include <string_view>

namespace benchtrail {

// Readers of the files that `benchtrail publish` writes.

/// Its runs are final: their names, machines and fingerprints are taken as they stand.
extern const Format publishedRunFormat;

bool isDecisionPath(std::string_view path);
/// Throws InputError for a damaged file, or one of a newer release.
Decision readDecision(const ResultFile &file);

} // namespace benchtrail
