#pragma once

#include "importers/git/Repository.h"
#include "model/base/Error.h"
#include "model/base/Progress.h"

#include <functional>
#include <optional>
#include <string>

namespace benchtrail {

/// The remote could not be reached, or refused the request. The message is git's.
class RemoteError : public MachineError
{
public:
    using MachineError::MachineError;
};

/// Returns the commit at the tip of a remote's branch, or nothing if there is no such branch.
std::optional<std::string> remoteTip(const Repository &repository, const std::string &remote,
                                     const std::string &branch, Progress &progress);

/// Creates a commit on top of `tip` and returns its hash, or an empty string if there is nothing to
/// add. `tip` is empty if the branch does not exist yet.
using CommitMaker = std::function<std::string(const std::string &tip)>;

/// Pushes a new commit to a branch, never with force. If another runner pushed first, it calls
/// `makeCommit` again with the new tip and retries. Throws RemoteError.
void pushOnto(const Repository &repository, const std::string &remote, const std::string &branch,
              const CommitMaker &makeCommit, Progress &progress);

} // namespace benchtrail
