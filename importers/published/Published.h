#pragma once

#include "importers/Format.h"
#include "importers/ResultFile.h"
#include "model/triage/Decision.h"

#include <string_view>

namespace benchtrail {

// Readers of the files that `benchtrail publish` writes.

/// A published run is final: its names, machine and fingerprint are used as they are.
extern const Format publishedRunFormat;

bool isDecisionPath(std::string_view path);
/// Throws InputError if the file is damaged, or was written by a newer release.
Decision readDecision(const ResultFile &file);

} // namespace benchtrail
