#pragma once

#include "model/base/Warnings.h"
#include "model/results/Run.h"

namespace benchtrail {

/// Passes a run through each check that its tags do not skip. A doubtful value costs its own
/// sample, never the run.
void checkRun(Run &run, Warnings &warnings);

std::string checkNames();
/// The checks as a run's tag lists them. Throws InputError for a name that is none.
std::string listOfChecks(const std::vector<std::string> &names);

/// Fails the results that only look like measurements: those of a run whose times and rates are all
/// zero, and those most of whose attempts failed. Call it once the run has its fingerprint, by
/// which stored runs are known again.
void checkOutcomes(Run &run, Warnings &warnings);

} // namespace benchtrail
