#pragma once

#include "importers/git/Repository.h"

#include <map>

namespace benchtrail {

struct NewCommit
{
    /// The new commit starts with the first parent's files.
    std::vector<std::string> parents;
    /// The files to add or replace: their contents by path.
    std::map<std::string, std::string> files;
    std::string message;
    std::string author;
    std::string email;
    Time time;
};

/// Writes the commit and returns its hash. It changes no ref, index or working tree.
std::string writeCommit(const Repository &repository, const NewCommit &commit);

/// `name` is the ref's full name, such as refs/tags/v1.
void setRef(const Repository &repository, const std::string &name, const std::string &hash);

} // namespace benchtrail
