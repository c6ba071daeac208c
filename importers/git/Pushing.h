#pragma once

#include "importers/git/Repository.h"
#include "model/base/Error.h"
#include "model/base/Progress.h"

#include <functional>
#include <optional>
#include <string>

namespace benchtrail {

/// The remote could not be reached, or refused. The message is git's.
class RemoteError : public MachineError
{
public:
    using MachineError::MachineError;
};

/// The tip that a branch has on a remote, or nothing if it has no such branch.
std::optional<std::string> remoteTip(const Repository &repository, const std::string &remote,
                                     const std::string &branch, Progress &progress);

/// Gives the hash of a new commit on top of a tip, or nothing if there is nothing to add. The tip
/// is empty for a branch that does not exist yet.
using CommitMaker = std::function<std::string(const std::string &tip)>;

/// Pushes a commit to a branch, and never forces. When another runner was first, it has the commit
/// made again on the new tip. Throws RemoteError.
void pushOnto(const Repository &repository, const std::string &remote, const std::string &branch,
              const CommitMaker &makeCommit, Progress &progress);

} // namespace benchtrail
