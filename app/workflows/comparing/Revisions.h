#pragma once

#include "importers/git/Repository.h"
#include "model/base/Progress.h"
#include "model/base/Warnings.h"
#include "model/config/Project.h"
#include "model/results/Catalog.h"
#include "model/store/Store.h"
#include "model/verdicts/Baselines.h"

namespace benchtrail {

/// Resolves revisions into the sides of a comparison, using the database and the source repository.
class Revisions
{
public:
    Revisions(const Project &project, const std::filesystem::path &namedSource, Warnings &warnings,
              Progress &progress);

    Store &store() { return m_store; }
    const Catalog &catalog() const { return m_catalog; }
    const std::optional<Repository> &source() const { return m_source; }

    /// Finds the commit of a hash, label, tag or branch, or of any revision that git can resolve in
    /// the source repository.
    std::optional<Commit> find(const std::string &revision);
    /// Like find(), but throws InputError if the revision is unknown.
    Commit require(const std::string &revision);

    /// True if the revision is a tag or a date.
    bool isRelease(const std::string &revision);
    /// For a date, or a tag without results, returns the last measured commit up to that point.
    /// Returns nothing for other revisions. Throws InputError for a date before all results.
    std::optional<remarks::StandIn> standInFor(const std::string &revision);

    /// Throws InputError if the revision has no results.
    Head headAt(const std::string &revision);
    /// Returns the results of the stand-in commit. A machine that did not measure that commit
    /// contributes its results from a commit shortly before.
    Head headFor(const remarks::StandIn &standIn);
    /// Looks up where the commit of a head that was read from a file lies in history.
    void place(Head &head);
    /// Returns the commits of a target branch around its merge base with the head. There must be a
    /// source repository. Returns nothing if the head is not in that repository or is on the main
    /// line. Throws InputError if the branch is missing or shares no commit with the head.
    std::optional<TargetLine> targetLine(const std::string &branch, const Head &head);
    /// Marks the measurements whose pins contradict the pins of their commit. It is for snapshots
    /// that come from a file or from a job's baseline.
    void checkAgainstSource(Snapshot &snapshot);

private:
    bool hasTag(const Commit &commit, const std::string &tag) const;
    std::string hintOfRevision(const std::string &typed) const;

    const Rules &m_rules;
    Store m_store;
    std::optional<Repository> m_source;
    Catalog m_catalog;
};

} // namespace benchtrail
