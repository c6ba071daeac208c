#pragma once

#include "model/base/Warnings.h"
#include "model/results/Commit.h"
#include "model/store/Store.h"

#include <span>
#include <vector>

namespace benchtrail {

// The database keeps a copy of the source repository's commits, refs and pins, so that it opens
// without the repository. Functions here that write need a Store::Writing.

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

/// Stores new commits at the end of the first-parent chain. Pass them newest first, in the order
/// that git walks history. They are buffered in a temporary table, not in memory.
class MainLineWriter
{
public:
    explicit MainLineWriter(Store &store);

    void prepend(const Commit &commit);
    std::size_t count() const { return m_count; }
    /// Truncates the stored chain to its first `keptCount` commits, and appends those passed to
    /// prepend().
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

/// Returns the measured commits of the source repository whose pin at `path` has not been stored
/// yet.
std::vector<Commit> loadCommitsLackingPin(Store &store, const std::string &path);
void storeCommitPin(Store &store, CommitId commit, const std::string &path,
                    const std::string &value);
/// Whether some commits were checked for a pin at `path`, and none of them had one.
bool isPinAlwaysAbsent(Store &store, const std::string &path);

} // namespace benchtrail
