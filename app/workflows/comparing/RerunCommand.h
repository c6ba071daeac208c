#pragma once

#include "app/workflows/comparing/Compare.h"

namespace benchtrail {

/// Adds to the report the command that reproduces it, and the flags that `accept` needs. They are
/// meant for the author's checkout, so the report also notes whether the command needs files that
/// only the CI job has.
void addRerunCommand(Report &report, const CompareRequest &request, const Head &head,
                     bool isRelease, const Project &project);

} // namespace benchtrail
