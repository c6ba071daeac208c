#pragma once

#include "model/base/Progress.h"
#include "model/config/Project.h"

#include <string>
#include <vector>

namespace benchtrail {

struct Diagnosis
{
    enum class State { Ok, Note, Fault };

    std::string subject;
    State state = State::Ok;
    /// What was found and, for a fault, how to fix it.
    std::string text;
};

/// Checks the config, the goldens, the database, the repositories and the GPU. It changes nothing.
std::vector<Diagnosis> diagnose(const ProjectFiles &files, Progress &progress);

} // namespace benchtrail
