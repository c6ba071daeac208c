#pragma once

#include "model/base/Warnings.h"
#include "model/results/Run.h"

namespace benchtrail {

/// Runs every check on the run, except those that its tags list as skipped. A doubtful value is
/// dropped or flagged; the run itself is never rejected.
void checkRun(Run &run, Warnings &warnings);

std::string checkNames();
/// Returns the checks in the form of the run's tag. Throws InputError for an unknown check.
std::string listOfChecks(const std::vector<std::string> &names);

/// Marks as failed the results that only look like measurements: those of a run whose times and
/// rates are all zero, and those where most attempts failed. Call this after the run's fingerprint
/// is computed, because stored runs are recognised by their fingerprints, which this must not
/// change.
void checkOutcomes(Run &run, Warnings &warnings);

} // namespace benchtrail
