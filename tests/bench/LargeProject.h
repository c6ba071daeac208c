#pragma once

#include "model/config/Project.h"
#include "model/results/Run.h"

#include <filesystem>

namespace benchtrail::test {

/// A synthetic project of models with latency, dispatches and size on each machine.
struct ProjectShape
{
    int models = 0;
    int machines = 0;
    int commits = 0;
};

/// 5,004 series of 2,000 commits.
inline constexpr ProjectShape tenMillionPoints{834, 2, 2000};

/// The same arguments always give the same run. Each series has a step about every thousand
/// commits.
Run syntheticRun(const ProjectShape &shape, int machine, int commit);
/// Creates the project in the folder, or reuses the one that an earlier call left there.
Project makeLargeProject(const std::filesystem::path &folder, const ProjectShape &shape);

} // namespace benchtrail::test
