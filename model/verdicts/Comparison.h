#pragma once

#include "model/results/Run.h"

#include <map>

namespace benchtrail {

/// In the order in which reports list them.
enum class Verdict {
    Failed,
    Regression,
    Improvement,
    NotComparable,
    Missing,
    New,
    Inconclusive,
    Unchanged
};

/// Where the band of a row comes from.
enum class BandSource { None, Exact, History, Repetitions, Assumed, Rule, Golden };

/// The baselines that are found from the head.
enum class Against { Main, Tag, Golden };

std::string_view nameOf(Against against);
std::string_view nameOf(Verdict verdict);
std::string_view nameOf(BandSource source);

/// One series on one side of a comparison.
struct Measurement
{
    Series series;
    Samples samples;
    /// Values of the main line, oldest first, up to this one or to where it left that line.
    std::vector<double> history;
    /// Empty for a file.
    std::string commit;
    /// The pins that its run recorded, and whether one contradicts the pin at its commit.
    Tags pins;
    bool contradictsPin = false;
    /// The checks that were skipped for any of its runs.
    std::string skippedChecks;
};

/// One side of a comparison. A key repeats only where a series has changed its unit.
using Snapshot = std::multimap<SeriesKey, Measurement>;

/// Pools it with the measurement of the same series, if there is one and it has the same pins; of
/// two with different pins the later stays. Returns the one that now stands for the series.
Measurement &addToSnapshot(Snapshot &snapshot, Measurement measurement);

struct Row
{
    Series series;
    std::optional<double> base;
    std::optional<double> head;
    std::optional<double> change;
    Verdict verdict = Verdict::Unchanged;
    /// The relative change that the row had to exceed.
    double band = 0;
    BandSource bandSource = BandSource::None;
    /// What a reader must know to trust the verdict, in benchtrail's own words.
    std::string note;
    std::string baseUnit;
    std::string baseCommit;
    /// An improvement so large that the benchmark may have stopped doing its work.
    bool isSuspicious = false;
    /// Against a golden: the machine as the golden names it, and whether the golden is far too lax.
    std::string goldenMachine;
    bool isSlack = false;
    /// The value that `accept --set` should be given, where that is a way on.
    std::string acceptValue;

    bool wasCompared() const { return base && head && verdict != Verdict::NotComparable; }
    bool wasJudged() const { return wasCompared() && series.better != Better::None; }
    bool countsInMeanLatency() const
    {
        return series.key.metric == metrics::latency && change > -1;
    }
};

void sortWorstFirst(std::vector<Row> &rows);

struct Baseline
{
    /// Empty when there is no baseline, or when it is a file.
    std::string commit;
    /// What to call it: the revision or the file as the user gave it. Empty with no baseline.
    std::string label;
    /// A phrase in which imported text stands only in Markdown code spans.
    std::string why;
};

struct Comparison
{
    std::string against;
    Baseline baseline;
    /// Worst first.
    std::vector<Row> rows;

    /// Goldens that match no series at all.
    std::size_t strayGoldens = 0;

    std::size_t count(Verdict verdict) const;
    std::size_t comparedCount() const;
    /// The geometric mean of the latency changes, over the rows that have both values.
    std::optional<double> meanLatencyChange() const;
    /// Something was compared, and nothing moved, failed or went missing.
    bool isClean() const;
};

/// Everything that one `compare` found; each renderer shows this same object.
struct Report
{
    /// Empty when the head is a file of an unknown commit.
    std::string headCommit;
    std::string headLabel;
    std::string headSubject;
    std::vector<Comparison> comparisons;
    /// The command that makes this report again.
    std::string rerunCommand;
    /// The flags that `accept` needs to find the same goldens.
    std::string acceptFlags;
    bool isSynthetic = false;
    /// The checks that were skipped for a run on any side.
    std::string skippedChecks;

    bool isClean() const;
};

} // namespace benchtrail
