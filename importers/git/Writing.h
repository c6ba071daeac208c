#pragma once

#include "importers/git/Repository.h"

#include <map>

namespace benchtrail {

struct NewCommit
{
    /// The tree starts as that of the first.
    std::vector<std::string> parents;
    /// Contents by path.
    std::map<std::string, std::string> files;
    std::string message;
    std::string author;
    std::string email;
    Time time;
};

/// Returns the hash. It touches no ref, no index and no working tree.
std::string writeCommit(const Repository &repository, const NewCommit &commit);

/// `name` is in full, such as refs/tags/v1.
void setRef(const Repository &repository, const std::string &name, const std::string &hash);

} // namespace benchtrail
