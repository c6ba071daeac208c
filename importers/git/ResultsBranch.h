#pragma once

#include "importers/git/Repository.h"

#include <unordered_set>

namespace benchtrail {

/// The history of a ref that holds results.
class ResultsBranch
{
public:
    /// Throws InputError, naming the refs that there are, if the repository lacks this one.
    ResultsBranch(const Repository &repository, const std::string &ref);

    const std::string &tip() const { return m_tip; }
    /// Returns the branch's commits, parents before children, without `cursor` and its ancestors.
    std::vector<std::string> commitsAfter(const std::string &cursor);

    /// Returns the source commit that a message names, or an empty string if it names none or
    /// several. Call commitsAfter() first, so that the branch's own commits are known and can be
    /// ignored.
    std::string sourceCommitIn(std::string_view message, const Repository *source) const;

private:
    /// Walks parents by hand, since libgit2's revwalk fails on a shallow clone.
    std::vector<std::string> visitUnseenAncestors(const std::string &start);

    const Repository &m_repository;
    std::string m_tip;
    std::unordered_set<std::string> m_seen;
};

} // namespace benchtrail
