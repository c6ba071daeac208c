#pragma once

#include "app/workflows/comparing/Compare.h"

namespace benchtrail {

/// Gives the report the command that makes it again, and the flags of `accept`. They are for the
/// author's checkout, which lacks the files of the job that measured the head.
void addCommands(Report &report, const CompareRequest &request, const Head &head, bool isRelease,
                 const Project &project);

} // namespace benchtrail
