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
    /// How the card is set up, and the variables that choose GPUs or change how they work.
    Tags settings;
};

/// What is known so far of one series that is being collected.
struct Reading
{
    SeriesKey key;
    std::string unit;
    Samples samples;
    /// Why it failed, was skipped or is doubted.
    std::string note;
    /// The revision, where several are measured.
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
    /// Against the good end.
    std::optional<double> change;
    /// Time ran out, and the nearer end was taken.
    bool isUncertain = false;
    /// It was measured before this bisection was resumed.
    bool isResumed = false;
    /// The path of the submodule that the commit is in, if any.
    std::string submodule;
    /// The culprit around it did not build with it, so the culprit's parent was taken.
    bool isOnParent = false;
};

/// Where a bisection led inside a submodule whose pin the culprit moves.
struct SubmoduleCulprits
{
    std::string path;
    /// As the bisection's own.
    std::vector<Commit> culprits;
    /// The new pin lacks the commit, and the change came with dropping it.
    bool isDropped = false;
    /// The outer commit's own changes came between the last good build and the first bad one too.
    bool mayBeOuter = false;
};

struct Bisection
{
    /// The series at the two ends. Unless it differs, nothing else was measured.
    AbResult ends;
    std::vector<BisectStep> steps;
    /// The first bad commit, after any that could not be measured and so may be the cause too.
    std::vector<Commit> culprits;
    /// The outermost first.
    std::vector<SubmoduleCulprits> submodules;
    /// Of the first bad build against the last good one.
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
