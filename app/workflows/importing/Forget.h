#pragma once

#include "model/base/Progress.h"
#include "model/base/Warnings.h"
#include "model/config/Project.h"
#include "model/store/Forgetting.h"

#include <string>
#include <vector>

namespace benchtrail {

/// Selects the runs that match every field that is not empty.
struct ForgetRequest
{
    std::string revision;
    std::string machine;
    /// The file, folder, archive, repository or URL that the runs were imported from.
    std::string source;
    /// If false, the matching runs are returned but not removed.
    bool isConfirmed = false;
};

/// Removes the matching runs and returns them. A sync does not bring them back, but importing them
/// again does.
std::vector<StoredRun> forgetResults(const Project &project, const ForgetRequest &request,
                                     Warnings &warnings, Progress &progress);

} // namespace benchtrail
