#pragma once

#include "model/config/Rules.h"
#include "model/kernels/KernelSide.h"
#include "model/results/Catalog.h"
#include "model/verdicts/BaselineHistory.h"
#include "model/verdicts/TargetLine.h"

namespace benchtrail {

/// The side of a comparison that is being judged.
struct Head
{
    /// The id is 0 if the commit is not in the database, and the name is empty if the commit is
    /// unknown.
    Commit commit;
    std::optional<Fork> fork;
    Snapshot snapshot;
    bool isFile = false;
    /// Whether the head should cover every machine, so that an absent machine counts as missing. A
    /// result file covers only its own machines, but a folder that is laid out by machine covers
    /// all.
    bool speaksForAllMachines = true;
    /// True when the head is stored but limited to what one CI job measured, so that it is treated
    /// like a file.
    bool isOfOneJob = false;
    KernelSide kernels;
};

/// The commits between a baseline and the merge base of a pull request, and those after it.
struct MergeBaseGap
{
    std::string mergeBase;
    /// For each commit that supplied a baseline value, how many commits it lies before the merge
    /// base.
    std::map<std::string, std::size_t> distances;
    /// The later measured commits of the target branch, oldest first.
    std::vector<Commit> after;
};

/// A baseline with its values. The values are empty when there is no baseline.
struct Base
{
    Baseline baseline;
    Snapshot snapshot;
    KernelSide kernels;
    MergeBaseGap gap;
};

Base noBase(BaselineReason why);

/// Returns the catalog's series with the same key and unit, or null.
const Series *storedSeries(const Catalog &catalog, const Series &series);

/// Finds the baselines of one head. A wrong baseline is worse than none, so instead of guessing it
/// returns an empty Base with the reason.
class BaselineFinder
{
public:
    BaselineFinder(BaselineHistory &history, const Catalog &catalog, const Head &head);

    /// Returns the previous measured commit for a head on the main line. For any other head,
    /// returns the merge base or its nearest measured ancestor. A series with no value there gets
    /// its last earlier one.
    Base main();
    /// Like main(), for a pull request into another branch.
    Base mergeBaseWith(const TargetLine &target);
    /// Returns the latest tag among the head's ancestors that matches `glob`.
    Base latestTag(const std::string &glob);
    /// Returns the nearest commit, at or before the stand-in's position, that has results on the
    /// head's machines.
    Base standingFor(remarks::StandIn standIn);

    /// Returns the values measured at exactly this commit.
    Base at(const Commit &commit);

    /// Attaches the main line's history up to the head to values that did not come from it, so that
    /// their noise can be estimated.
    void addNoise(Snapshot &snapshot);

private:
    std::optional<std::size_t> ancestryEnd(const Commit &commit, std::optional<Fork> fork) const;
    std::optional<std::size_t> lastUsable(const std::string &machine, std::size_t end);
    Base nearestBefore(std::size_t end);
    /// Records in `base.gap` how many commits before `position` each main-line value lies, plus
    /// `further`.
    void noteDistances(Base &base, std::int64_t position, std::size_t further) const;
    BaselineReason whyNoEarlierResults() const;
    void addHistory(Snapshot &snapshot, std::size_t end);
    void addEarlierValues(Snapshot &base, std::size_t end);
    BaselineReason whyAncestryIsUnknown();
    BaselineReason whyChosen(const Commit &chosen);

    BaselineHistory &m_history;
    const Catalog &m_catalog;
    const Head &m_head;
    std::set<std::string> m_machines;
    /// The commits that were skipped because they were built with the wrong pin.
    std::set<std::string> m_refused;
};

/// Drops the base's values whose run was built with a pin that contradicts the source at its
/// commit, and remarks on that. Also remarks on each pin that differs from the head's or was not
/// recorded, and on a head that contradicts its own pin.
void checkPins(Base &base, const Head &head, const Rules &rules);

} // namespace benchtrail
