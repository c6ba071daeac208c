#pragma once

#include "model/kernels/Explanation.h"
#include "model/results/Run.h"
#include "model/verdicts/Comparison.h"
#include "model/verdicts/Paired.h"

#include <optional>
#include <string>
#include <vector>

namespace benchtrail {

struct Gpu
{
    int index = 0;
    std::string name;
    std::string target;
    std::string pciAddress;
    std::string backend;
    std::string driver;
    std::string host;
    double memory = 0;
    /// The card's configuration, and the environment variables that select or affect GPUs.
    Tags settings;
};

/// The samples collected so far for one series.
struct Reading
{
    SeriesKey key;
    std::string unit;
    Samples samples;
    /// Why the benchmark failed or was skipped, or why its value is doubtful.
    std::string note;
    /// Which revision the samples are from, when several revisions are measured.
    std::string revision;
};

/// What a suite would run, for the user to see first.
struct SuitePreview
{
    struct Benchmark
    {
        std::string name;
        std::string summary;
    };

    std::string name;
    std::vector<Benchmark> benchmarks;
    std::vector<std::string> commands;
};

struct CollectionOffer
{
    std::vector<Gpu> gpus;
    std::string whyNoGpu;
    std::vector<SuitePreview> suites;
};

struct Collection
{
    std::string commit;
    bool isDirty = false;
    std::vector<Reading> readings;
    std::string rawFolder;
};

struct AbResult
{
    Commit base;
    Commit head;
    std::vector<PairedRow> rows;
    std::vector<Explanation> explanations;
};

struct BisectStep
{
    enum class Side { Good, Bad, Skipped };

    std::string commit;
    Side side = Side::Skipped;
    /// The relative change from the good end of the range.
    std::optional<double> change;
    /// Time ran out before the result was clear, so the commit was put with the nearer end.
    bool isUncertain = false;
    /// The result comes from an earlier, interrupted run of this bisection.
    bool isResumed = false;
    /// The path of the submodule that the commit is in, if any.
    std::string submodule;
    /// The outer culprit did not build with this submodule commit, so the commit was measured with
    /// the culprit's parent instead.
    bool isOnParent = false;
};

/// The result of bisecting inside a submodule whose pin the culprit moves.
struct SubmoduleCulprits
{
    std::string path;
    /// The same as Bisection::culprits, within the submodule.
    std::vector<Commit> culprits;
    /// The new pin does not contain the culprit: the change came from dropping that commit.
    bool isDropped = false;
    /// The last good build and the first bad one also differ in the outer commit's own changes, so
    /// those may be the cause instead.
    bool mayBeOuter = false;
};

struct Bisection
{
    /// The comparison of the range's two ends. If they do not differ, nothing else is measured.
    AbResult ends;
    std::vector<BisectStep> steps;
    /// The first bad commit, preceded by any commits that could not be measured and so may be the
    /// cause instead.
    std::vector<Commit> culprits;
    /// The submodules that the bisection went into, outermost first.
    std::vector<SubmoduleCulprits> submodules;
    /// What changed in the kernels between the last good build and the first bad one.
    std::vector<Explanation> explanations;
    bool wasCompiledOnly = false;
};

inline const char *nameOf(BisectStep::Side side)
{
    return side == BisectStep::Side::Good  ? "good"
           : side == BisectStep::Side::Bad ? "bad"
                                           : "skipped";
}

} // namespace benchtrail
