#pragma once

#include "model/kernels/KernelSide.h"
#include "model/results/Run.h"
#include "model/verdicts/Baseline.h"
#include "model/verdicts/History.h"

#include <map>

namespace benchtrail {

/// The verdicts, in the order in which reports list them. Code compares them with < and >.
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

/// Where a row's band, the change that it must exceed to count, comes from.
enum class BandSource { None, Exact, History, Repetitions, Assumed, Rule, Golden, Scatter };

/// A qualification that a reader needs in order to trust a row's verdict. formatNote() words each
/// one.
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

/// The kinds of baseline that are found automatically from the head (--against).
enum class Against { Main, Tag, Golden };

std::string_view nameOf(Against against);
std::string_view nameOf(Verdict verdict);
std::string_view nameOf(BandSource source);

/// The tags of a result that affect its verdict. Each is described under the same name in the
/// namespace `tags`.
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
    /// The series' values on the main line up to this measurement, or up to where its branch
    /// forked.
    History history;
    /// The commit that was measured. Empty if the measurement comes from a file.
    std::string commit;
    /// The pins that the run recorded, and whether any of them contradicts the source at its
    /// commit.
    Tags pins;
    bool contradictsPin = false;
    /// The validation checks that were skipped for any of the measurement's runs.
    std::string skippedChecks;
    /// The conditions under which the run was made; see conditionsAmong().
    Tags conditions;
    Caveats caveats;
    /// The median of each run if several runs were pooled, and otherwise empty.
    std::vector<double> runValues;
    /// True for a base that was measured again in the head's own job.
    bool isOfHeadsJob = false;
};

/// One side of a comparison. A key repeats only where a series has changed its unit.
using Snapshot = std::multimap<SeriesKey, Measurement>;

/// Adds a measurement to the snapshot, pooling its samples with an existing measurement of the same
/// series. Two that differ in pins or conditions are not pooled: one from a clean tree wins over
/// one with uncommitted changes, and otherwise the later wins. Returns the snapshot's measurement
/// of that series.
Measurement &addToSnapshot(Snapshot &snapshot, Measurement measurement);

/// The comparison of one series: its two values and its verdict.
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
    /// True when the band is a floor, a rule or an assumption instead of measured noise.
    bool isBandALimit = false;
    RowNote note = RowNote::None;
    std::string baseUnit;
    std::string baseCommit;
    /// True for an improvement so large that the benchmark may have stopped doing its work.
    bool isSuspicious = false;
    /// In a comparison with goldens: the golden's name as `accept` takes it, and whether the golden
    /// is slack, which means far worse than the measured value.
    std::optional<SeriesKey> goldenName;
    bool isSlack = false;
    /// True when the report should offer to make the head's value the golden.
    bool offersAccept = false;
    /// How many of the head's attempts failed, and how many there were. Only the note
    /// AttemptsFailed uses them.
    std::size_t failedAttempts = 0;
    std::size_t attempts = 0;
    /// For the note OtherSampling, the benchmark's name in the base.
    std::string baseBenchmark;
    /// For the note NotRepeated, the relative changes of the head's runs that lie furthest from the
    /// base and nearest to it.
    double changeOfSpike = 0;
    double changeOfRerun = 0;
    /// True when the row is a kernel of a profile, which matters by its share of the total time.
    bool isOfProfile = false;
    /// True when a regression rests on a single run, and the series has had a one-point spike of at
    /// least half that size before.
    bool mayBeSpike = false;
    /// How many commits of the target branch lie between the base and the merge base, and so may
    /// have caused the change. It stays 0 if a later measurement of that branch shows what they
    /// did.
    std::size_t unmeasuredCommits = 0;
    /// The relative change from the base to that later measurement of the target branch.
    double changeOfTarget = 0;

    bool wasCompared() const { return base && head && verdict != Verdict::NotComparable; }
    bool wasJudged() const { return wasCompared() && series.better != Better::None; }
    bool countsInMeanLatency() const
    {
        return series.key.metric == metrics::latency && change > -1 && !isOfProfile;
    }
};

void sortWorstFirst(std::vector<Row> &rows);

/// The total time of all kernels on each side, when the results are profiles.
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
    /// The rows, sorted worst first.
    std::vector<Row> rows;

    /// The number of goldens that match no known series.
    std::size_t strayGoldens = 0;
    /// What changed in the kernels that both sides have. Those that explain the worst rows come
    /// first.
    std::vector<Explanation> explanations;
    /// The head's binaries and profiles that have no counterpart in the baseline.
    KernelSide unexplained;
    std::optional<TotalTime> totalTime;

    std::size_t count(Verdict verdict) const;
    std::size_t comparedCount() const;
    /// True when a row regressed or failed, or the total time of a profile regressed.
    bool isWorse() const;
    /// The number of rows that got much worse, but by too little for a single run to prove it.
    std::size_t rerunCount() const;
    /// True when some row has a value on both sides, and yet no row could be judged.
    bool judgedNothing() const;
    /// The geometric mean of the latency changes, over the rows that have both values.
    std::optional<double> meanLatencyChange() const;
    /// True when something was judged, nothing moved, failed, went missing or was accepted, and no
    /// kernel got worse.
    bool isClean() const;
};

/// A lasting change of one series between two releases.
struct ReleaseStep
{
    SeriesKey key;
    double before = 0;
    double after = 0;
    /// The commit that probably caused the step, or else the one at which it was first seen.
    std::string commit;
    /// The subject of that commit if it probably caused the step, and otherwise empty.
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
    /// True when both releases are on the main line, so that its history covers everything between
    /// them.
    bool isAlongMain = false;
    /// The steps between the releases, oldest first.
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
    /// The shell command that produces this report again.
    std::string rerunCommand;
    /// True when that command names files which exist only in the job that measured them.
    bool rerunNeedsJobFiles = false;
    /// The flags that `accept` needs to find the same goldens.
    std::string acceptFlags;
    bool isSynthetic = false;
    /// The validation checks that were skipped for any run on any side.
    std::string skippedChecks;
    bool headHasKernels = false;
    bool isHeadEmpty = false;
    std::optional<Release> release;

    bool isClean() const;
};

} // namespace benchtrail
