#pragma once

#include "model/base/Progress.h"
#include "model/base/Warnings.h"
#include "model/config/Project.h"
#include "model/store/Forgetting.h"

#include <string>
#include <vector>

namespace benchtrail {

/// The runs that match all that is not empty.
struct ForgetRequest
{
    std::string revision;
    std::string machine;
    /// What was imported: a file, a folder, an archive, a repository or a URL.
    std::string source;
    /// Without it, the runs are only found.
    bool isConfirmed = false;
};

/// Gives the runs that match. A sync does not bring them back, but importing them again does.
std::vector<StoredRun> forgetResults(const Project &project, const ForgetRequest &request,
                                     Warnings &warnings, Progress &progress);

} // namespace benchtrail
