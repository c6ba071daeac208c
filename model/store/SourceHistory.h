#pragma once

#include "model/base/Warnings.h"
#include "model/results/Commit.h"
#include "model/results/Fork.h"
#include "model/store/Database.h"

namespace benchtrail {

// The copy of the source repository that lets a database open without it. The functions that
// write expect the caller's transaction.

struct Ref
{
    std::string name;
    bool isTag = false;
    std::string commit;
};

/// The place of a commit on the stored first-parent chain, counted from its root.
std::optional<std::int64_t> sourceIndexOf(Database &database, std::string_view hash);

/// Takes the new end of the chain newest first, as history is walked, and holds none of it in
/// memory.
class MainLineWriter
{
public:
    explicit MainLineWriter(Database &database);

    void prepend(const Commit &commit);
    std::size_t count() const { return m_count; }
    /// Cuts the stored chain to its first `keptCount` commits, and appends those that were given.
    void finish(std::int64_t keptCount, Warnings &warnings);

private:
    void joinShortHashes(Warnings &warnings);

    Database &m_database;
    std::size_t m_count = 0;
};

void replaceRefs(Database &database, std::span<const Ref> refs);

/// Measured commits that are neither on the chain nor known to fork from it.
std::vector<Commit> loadUnplacedCommits(Database &database);

/// Records what the source says of a commit off the chain, or of one known only by a label.
void identifyCommit(Database &database, CommitId stored, const Commit &inSource,
                    std::optional<std::int64_t> forkIndex, Warnings &warnings);

std::optional<Fork> loadFork(Database &database, CommitId commit);
std::optional<Commit> commitAtSourceIndex(Database &database, std::int64_t index);

} // namespace benchtrail
