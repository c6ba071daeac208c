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
    /// A URL, a bare repository, or a clone, whose origin is then meant. Empty for the config's,
    /// else the one last published to, else the source repository.
    std::string repository;
    std::string branch;
    /// The machines whose runs go; nothing for none, which leaves the decisions.
    std::optional<std::string> machines = "*";
};

struct PublishSummary
{
    std::string repository;
    std::string branch;
    std::size_t runs = 0;
    std::size_t decisions = 0;
    /// Empty if the branch had everything.
    std::string commit;
    /// What to do, if runs were asked for and the database has none that match.
    std::string whyNoRuns;
};

/// Commits and pushes what the branch lacks. It keeps no record of its own, so after any failure
/// the next call does the rest. Throws MachineError if the remote cannot be reached or refuses.
PublishSummary publishResults(const Project &project, const PublishRequest &request,
                              Progress &progress);

/// Whether it knows where to publish without being told.
bool hasTeam(const Project &project, Store &store);
/// git's user.name, else the login.
std::string currentUser(const Project &project);

} // namespace benchtrail
