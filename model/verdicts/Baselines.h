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
    /// With an id of 0 if the database does not have it, and no name if nothing names it.
    Commit commit;
    std::optional<Fork> fork;
    Snapshot snapshot;
    bool isFile = false;
    /// A file speaks for its own machines only, so that others are not missing from it. A folder
    /// that is laid out by machine stands for them all.
    bool speaksForAllMachines = true;
    /// It is stored, but stands for what one CI job measured, as a file does.
    bool isOfOneJob = false;
    KernelSide kernels;
};

/// What lies between a baseline and the merge base of a pull request, and what came after.
struct MergeBaseGap
{
    std::string mergeBase;
    /// For each commit that gave the baseline a value, how far it lies before the merge base.
    std::map<std::string, std::size_t> distances;
    /// The later measured commits of the target branch, oldest first.
    std::vector<Commit> after;
};

/// A baseline and its values, which are empty when there is none.
struct Base
{
    Baseline baseline;
    Snapshot snapshot;
    KernelSide kernels;
    MergeBaseGap gap;
};

Base noBase(BaselineReason why);

/// The catalog's series of the same key and unit, or null.
const Series *storedSeries(const Catalog &catalog, const Series &series);

/// Finds the baselines of one head. A wrong one is worse than none, so where it would have to
/// guess it says why there is none, and how to get one.
class BaselineFinder
{
public:
    BaselineFinder(BaselineHistory &history, const Catalog &catalog, const Head &head);

    /// For a head on the main line, the previous measured commit; for one off it, the merge base
    /// or its nearest measured ancestor. A series that lacks a value there gets its last before.
    Base main();
    /// The same, with another branch in the place of main.
    Base mergeBaseWith(const TargetLine &target);
    /// The latest tag that matches, of those that the head was built on.
    Base latestTag(const std::string &glob);
    /// The nearest commit up to the stand-in's place that has results on the head's machines.
    Base standingFor(remarks::StandIn standIn);

    /// The commit itself.
    Base at(const Commit &commit);

    /// Gives values that were measured elsewhere the noise of the main line up to the head.
    void addNoise(Snapshot &snapshot);

private:
    std::optional<std::size_t> ancestryEnd(const Commit &commit, std::optional<Fork> fork) const;
    std::optional<std::size_t> lastUsable(const std::string &machine, std::size_t end);
    Base nearestBefore(std::size_t end);
    /// Notes how far each value of the main line lies before a place on it, plus `further`.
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
    /// Commits that were passed over for their pins.
    std::set<std::string> m_refused;
};

/// Drops the values whose run contradicts the pin at its commit, and says so; then names the pins
/// where they differ from the head's or are unverified.
void checkPins(Base &base, const Head &head, const Rules &rules);

} // namespace benchtrail
