#pragma once

#include "model/kernels/KernelSide.h"
#include "model/results/Run.h"
#include "model/verdicts/Baseline.h"
#include "model/verdicts/History.h"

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
enum class BandSource { None, Exact, History, Repetitions, Assumed, Rule, Golden, Scatter };

/// What a reader must know to trust the verdict of a row.
enum class RowNote {
    None,
    Muted,
    NoDirection,
    Rounding,
    SameAsRecent,
    NotRepeated,
    Repeated,
    WorthRerun,
    Suspicious,
    FailedInBaselineToo,
    FailedInBaseline,
    SkippedInBaseline,
    Skipped,
    NotRun,
    OtherUnit,
    ZeroRate,
    ToleranceUnknown,
    SlackGolden,
    LastRetryFailed,
    StrayGolden,
    AcceptedAsGolden,
    AcceptedInTriage,
    AttemptsFailed,
    SkippedOnBothSides,
    NoTime,
    SameBinary,
    OtherCode,
    OtherRevision,
    HiddenPeak,
    WiderSpread,
    NarrowerSpread,
    OtherSampling,
    Outweighed,
    TargetMovedAsFar,
    TargetMovedPartly,
    AcceptedOnTarget,
    GoldenHasIt
};

/// The baselines that are found from the head.
enum class Against { Main, Tag, Golden };

std::string_view nameOf(Against against);
std::string_view nameOf(Verdict verdict);
std::string_view nameOf(BandSource source);

/// What the tags of a result say that bears on its verdict. See the tags of the same names.
struct Caveats
{
    std::string revision;
    std::string codeDigest;
    std::string binaryHash;
    std::optional<double> roundedTo;
    std::optional<double> atMost;
};

Caveats caveatsAmong(const Tags &ofResult);

/// One series on one side of a comparison.
struct Measurement
{
    Series series;
    Samples samples;
    /// Up to this one, or to where it left the main line.
    History history;
    /// Empty for a file.
    std::string commit;
    /// The pins that its run recorded, and whether one contradicts the pin at its commit.
    Tags pins;
    bool contradictsPin = false;
    /// The checks that were skipped for any of its runs.
    std::string skippedChecks;
    /// How its run was made; see conditionsAmong().
    Tags conditions;
    Caveats caveats;
    /// The median of each run, where several pooled.
    std::vector<double> runValues;
    /// For a base: the head's own job measured it again.
    bool isOfHeadsJob = false;
};

/// One side of a comparison. A key repeats only where a series has changed its unit.
using Snapshot = std::multimap<SeriesKey, Measurement>;

/// Pools it with the measurement of the same series, if there is one that was made alike. Of
/// two with different pins or conditions, a clean tree's stays, else the later. Returns the one
/// that now stands for the series.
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
    /// The band is a floor, a rule or an assumption, and not measured noise.
    bool isBandALimit = false;
    RowNote note = RowNote::None;
    std::string baseUnit;
    std::string baseCommit;
    /// An improvement so large that the benchmark may have stopped doing its work.
    bool isSuspicious = false;
    /// Against a golden: what `accept` calls the golden, and whether it is far too lax.
    std::optional<SeriesKey> goldenName;
    bool isSlack = false;
    /// True when the report should offer to make the head's value the golden.
    bool offersAccept = false;
    /// The head's attempts, which are counted only for the note AttemptsFailed.
    std::size_t failedAttempts = 0;
    std::size_t attempts = 0;
    /// For the note OtherSampling, the name that the base has.
    std::string baseBenchmark;
    /// For the note NotRepeated, how far the head's furthest run and its nearest lay from the base.
    double changeOfSpike = 0;
    double changeOfRerun = 0;
    /// It is a kernel of a profile, which counts by its share of the total time.
    bool isOfProfile = false;
    /// The verdict rests on one run, and the series has jumped half as far and back before.
    bool mayBeSpike = false;
    /// Unmeasured commits of the target branch lie between the base and the merge base. This counts
    /// them, unless a later measurement of that branch shows what they did.
    std::size_t unmeasuredCommits = 0;
    /// How far that later measurement lies from the base.
    double changeOfTarget = 0;

    bool wasCompared() const { return base && head && verdict != Verdict::NotComparable; }
    bool wasJudged() const { return wasCompared() && series.better != Better::None; }
    bool countsInMeanLatency() const
    {
        return series.key.metric == metrics::latency && change > -1 && !isOfProfile;
    }
};

void sortWorstFirst(std::vector<Row> &rows);

/// The time of all the kernels, where the results are profiles.
struct TotalTime
{
    double base = 0;
    double head = 0;
    bool isRegression = false;
};

struct Comparison
{
    std::string against;
    Baseline baseline;
    /// Worst first.
    std::vector<Row> rows;

    /// Goldens that match no series at all.
    std::size_t strayGoldens = 0;
    /// What changed in the kernels that both sides have, those of the worst rows first.
    std::vector<Explanation> explanations;
    /// The head's sets of kernels that the baseline has no counterpart of.
    KernelSide unexplained;
    std::optional<TotalTime> totalTime;

    std::size_t count(Verdict verdict) const;
    std::size_t comparedCount() const;
    /// A row regressed or failed, or the total time of a profile grew.
    bool isWorse() const;
    /// The rows with a large move for the worse, which one run cannot prove.
    std::size_t rerunCount() const;
    /// Both sides have a value for some row, and yet no row could be judged.
    bool judgedNothing() const;
    /// The geometric mean of the latency changes, over the rows that have both values.
    std::optional<double> meanLatencyChange() const;
    /// Something was compared, nothing moved, failed, went missing or was accepted, and no kernel
    /// is worse.
    bool isClean() const;
};

/// A lasting change of one series between two releases.
struct ReleaseStep
{
    SeriesKey key;
    double before = 0;
    double after = 0;
    /// Where it was first seen, or the commit that is likely to have caused it.
    std::string commit;
    /// Empty unless that commit is to blame.
    std::string subject;
    std::size_t suspectCount = 0;
    bool isDrift = false;
    bool isOfEnvironment = false;
    bool isOfBenchmark = false;
};

/// What a comparison of two tags or dates adds for its release notes.
struct Release
{
    std::string name;
    /// Both lie on the main line, so that its history covers all that lies between them.
    bool isAlongMain = false;
    /// In order of history.
    std::vector<ReleaseStep> steps;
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
    /// That command names files which only the job that measured them has.
    bool rerunNeedsJobFiles = false;
    /// The flags that `accept` needs to find the same goldens.
    std::string acceptFlags;
    bool isSynthetic = false;
    /// The checks that were skipped for a run on any side.
    std::string skippedChecks;
    bool headHasKernels = false;
    bool isHeadEmpty = false;
    std::optional<Release> release;

    bool isClean() const;
};

} // namespace benchtrail
