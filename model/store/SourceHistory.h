#pragma once

#include "model/base/Warnings.h"
#include "model/results/Commit.h"
#include "model/store/Store.h"

#include <span>
#include <vector>

namespace benchtrail {

// The copy of the source repository that lets a database open without it. Whatever writes here
// needs a Store::Writing.

/// What the stored main line was copied from: a repository, or else a list of commits.
struct MainLineOrigin
{
    std::filesystem::path repository;
    std::string webAddress;
    bool isShallow = false;
    std::filesystem::path list;
    std::string listDigest;
};

MainLineOrigin loadMainLineOrigin(Store &store);
void storeMainLineOrigin(Store &store, const MainLineOrigin &origin);

/// Takes the new end of the chain newest first, as history is walked, and holds none of it in
/// memory.
class MainLineWriter
{
public:
    explicit MainLineWriter(Store &store);

    void prepend(const Commit &commit);
    std::size_t count() const { return m_count; }
    /// Cuts the stored chain to its first `keptCount` commits, and appends those that were given.
    void finish(std::int64_t keptCount, Warnings &warnings);

private:
    void joinShortHashes(Warnings &warnings);
    void append(std::int64_t keptCount, Warnings &warnings);

    Database &m_database;
    std::size_t m_count = 0;
};

void replaceRefs(Store &store, std::span<const Ref> refs);

/// Measured commits that are neither on the chain nor known to fork from it.
std::vector<Commit> loadUnplacedCommits(Store &store);
/// Records what the source says of a commit off the chain, or of one known only by a label.
void identifyCommit(Store &store, CommitId stored, const Commit &inSource,
                    std::optional<std::int64_t> forkIndex, Warnings &warnings);

/// Measured commits of the source of which the database does not yet know what they hold there.
std::vector<Commit> loadCommitsLackingPin(Store &store, const std::string &path);
void storeCommitPin(Store &store, CommitId commit, const std::string &path,
                    const std::string &value);
/// Whether commits were looked at, and none of them has anything there.
bool isPinAlwaysAbsent(Store &store, const std::string &path);

} // namespace benchtrail
