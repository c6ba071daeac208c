#pragma once

#include "model/base/Progress.h"
#include "model/config/Project.h"
#include "model/store/Store.h"

#include <optional>
#include <string>

namespace benchtrail {

inline constexpr const char *defaultResultsBranch = "benchtrail-results";

struct PublishRequest
{
    /// A URL, a bare repository, or a clone, which stands for its origin. If empty, the config's
    /// repository is used, else the one last published to, else the source repository.
    std::string repository;
    std::string branch;
    /// A glob for the machines whose runs are published. If absent, only decisions are published.
    std::optional<std::string> machines = "*";
};

struct PublishSummary
{
    std::string repository;
    std::string branch;
    std::size_t runs = 0;
    std::size_t decisions = 0;
    /// The commit that was pushed. Empty if the branch already had everything.
    std::string commit;
    /// Advice for the user if runs were requested and the database has none that match.
    std::string whyNoRuns;
};

/// Commits and pushes the runs and decisions that the branch lacks. It works that out from the
/// branch each time, so after a failure the next call sends the rest. Throws MachineError if the
/// remote cannot be reached or refuses.
PublishSummary publishResults(const Project &project, const PublishRequest &request,
                              Progress &progress);

/// True if the config or an earlier `publish` says where to publish.
bool hasTeam(const Project &project, Store &store);
/// Returns git's user.name, or else the login name.
std::string currentUser(const Project &project);

} // namespace benchtrail
