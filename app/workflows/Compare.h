#pragma once

#include "importers/RunReader.h"
#include "model/Comparison.h"
#include "model/Progress.h"
#include "model/config/Project.h"

namespace benchtrail {

struct CompareRequest
{
    /// Each is a revision, or a result file or folder. With no base, the main line supplies one.
    std::string base;
    std::string head;
    std::filesystem::path source;
    /// For the sides that are files. Its commit is that of the head.
    Mapping mapping;
};

/// Opens the database only if a side needs it, and stores no results.
Report compareResults(const Project &project, const CompareRequest &request, Warnings &warnings,
                      Progress &progress);

} // namespace benchtrail
