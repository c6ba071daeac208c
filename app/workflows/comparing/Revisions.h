#pragma once

#include "importers/git/Repository.h"
#include "model/base/Progress.h"
#include "model/base/Warnings.h"
#include "model/config/Project.h"
#include "model/results/Catalog.h"
#include "model/store/Store.h"
#include "model/verdicts/Baselines.h"

namespace benchtrail {

/// The database and the source repository together, to turn revisions into sides of a comparison.
class Revisions
{
public:
    Revisions(const Project &project, const std::filesystem::path &namedSource, Warnings &warnings,
              Progress &progress);

    Store &store() { return m_store; }
    const Catalog &catalog() const { return m_catalog; }
    const std::optional<Repository> &source() const { return m_source; }

    /// A hash, label, tag or branch, or anything that git resolves in the source.
    std::optional<Commit> find(const std::string &revision);
    /// Throws InputError where find() gives nothing.
    Commit require(const std::string &revision);

    /// Whether it is a tag or a date.
    bool isRelease(const std::string &revision);
    /// For a date, or a tag that has no results: the last measured commit up to there. Throws
    /// InputError for a date before all results.
    std::optional<remarks::StandIn> standInFor(const std::string &revision);

    /// Throws InputError if the revision has no results.
    Head headAt(const std::string &revision);
    /// A machine that did not measure its commit gives the results of one shortly before.
    Head headFor(const remarks::StandIn &standIn);
    /// Finds out where the commit of a head that was read from a file lies in history.
    void place(Head &head);
    /// Needs the source. Nothing for a head that the source lacks or that is on the main line.
    /// Throws InputError if the source lacks the branch, or a commit that it shares with the head.
    std::optional<TargetLine> targetLine(const std::string &branch, const Head &head);
    /// Marks the values, read from a file or a job, whose pins contradict those of their commit.
    void checkAgainstSource(Snapshot &snapshot);

private:
    std::string hintOfRevision(const std::string &typed) const;

    const Rules &m_rules;
    Store m_store;
    std::optional<Repository> m_source;
    Catalog m_catalog;
};

} // namespace benchtrail
