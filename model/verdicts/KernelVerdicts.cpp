#include "model/verdicts/KernelVerdicts.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace benchtrail {
namespace {

/// The band of a kernel with no history or rule. The launches of one kernel do different amounts of
/// work, so their spread says little about the noise of the total.
constexpr double assumedKernelBand = 0.05;
/// If the total time fell by this fraction, a slower kernel is no regression, since work may simply
/// have moved to it.
constexpr double outweighingGain = 0.02;

using Place = std::pair<std::string, std::string>; // benchmark, machine

/// Indexes the kernel changes by the benchmark and machine that each kernel has when the profile is
/// imported as results.
std::map<Place, const KernelChange *> changesByPlace(const Explanation &profile)
{
    std::map<Place, const KernelChange *> changes;
    const std::string prefix = profile.place.benchmark.empty() ? "" : profile.place.benchmark + "/";
    for (const KernelChange &change : profile.changes) {
        for (const Kernel *kernel : {change.base, change.head}) {
            if (kernel)
                changes[{prefix + kernel->symbol, profile.place.machine}] = &change;
        }
    }
    return changes;
}

/// Whether a kernel's added time is left out of the total, because the kernel is muted, a rerun did
/// not repeat the change, or someone accepted it.
bool isExcused(const Row &row)
{
    return row.series.isMuted || row.note == RowNote::NotRepeated
           || row.note == RowNote::AcceptedAsGolden || row.note == RowNote::AcceptedInTriage;
}

class ProfileJudge
{
public:
    explicit ProfileJudge(Comparison &comparison) : m_comparison(comparison) {}

    void judge(const Explanation &profile)
    {
        const std::map<Place, const KernelChange *> changes = changesByPlace(profile);
        std::vector<Row *> rows;
        double bandedTime = 0;
        double noise = 0;
        for (Row &row : m_comparison.rows) {
            const auto found = changes.find({row.series.key.benchmark, row.series.key.machine});
            if (found == changes.end())
                continue;
            const KernelChange &change = *found->second;
            row.isOfProfile = true;
            rows.push_back(&row);
            m_weights[found->first] = std::abs(change.differenceIn(Fact::Time));
            if (row.series.key.metric == metrics::latency && row.wasCompared() && change.base) {
                const double time = (*change.base)[Fact::Time].value_or(0);
                bandedTime += time;
                const bool isKnown =
                    row.bandSource == BandSource::History || row.bandSource == BandSource::Rule;
                noise += time * (isKnown ? row.band : assumedKernelBand);
            }
        }
        if (!rows.empty())
            judgeTotal(profile, rows, bandedTime > 0 ? noise / bandedTime : assumedKernelBand);
    }

    void rankRows()
    {
        std::ranges::stable_sort(m_comparison.rows, {}, [&](const Row &row) {
            return std::pair(row.verdict,
                             -m_weights[{row.series.key.benchmark, row.series.key.machine}]);
        });
    }

private:
    /// Judges the total time of a profile. `band` is the mean of its kernels' bands, weighted by
    /// their times.
    void judgeTotal(const Explanation &profile, std::span<Row *const> rows, double band)
    {
        const auto [base, head] = profile.totalTimes();
        TotalTime &total =
            m_comparison.totalTime ? *m_comparison.totalTime : m_comparison.totalTime.emplace();
        total.base += base;
        total.head += head;
        // Some profilers relaunch a kernel as often as their counters require. If such call counts
        // differ, the totals are not comparable.
        if (std::ranges::any_of(rows, [](const Row *row) {
                return row->series.key.metric == "calls" && row->series.better == Better::None
                       && row->change != 0;
            }))
            return;
        double excused = 0;
        for (const Row *row : rows) {
            if (row->series.key.metric == metrics::latency && row->change > 0 && isExcused(*row))
                excused += m_weights[{row->series.key.benchmark, row->series.key.machine}];
        }
        total.isRegression = total.isRegression || head - excused > base * (1 + band);
        for (Row *row : rows) {
            if (head < base * (1 - outweighingGain) && row->verdict == Verdict::Regression
                && row->bandSource != BandSource::Rule) {
                row->verdict = Verdict::Inconclusive;
                row->note = RowNote::Outweighed;
                row->offersAccept = false;
            }
        }
    }

    Comparison &m_comparison;
    std::map<Place, double> m_weights;
};

/// Returns the index of the worst row that the explanation may account for, or the number of rows
/// if there is none.
std::size_t firstRowOf(const Explanation &explanation, std::span<const Row> rows)
{
    const auto isExplained = [&](const Row &row) {
        return coversBenchmark(explanation.place.benchmark, row.series.key.benchmark)
               && row.verdict != Verdict::Failed
               && (!explanation.isOfProfiles()
                   || row.series.key.machine == explanation.place.machine);
    };
    return static_cast<std::size_t>(std::ranges::find_if(rows, isExplained) - rows.begin());
}

} // namespace

void addKernels(Comparison &comparison, const KernelSide &base, const KernelSide &head)
{
    std::vector<Explanation> explanations = explainSides(base, head);
    comparison.unexplained = withoutCounterpart(base, head);
    ProfileJudge profiles(comparison);
    for (const Explanation &explanation : explanations) {
        if (explanation.isOfProfiles() && explanation.isComparable)
            profiles.judge(explanation);
    }
    if (comparison.totalTime)
        profiles.rankRows();

    std::multimap<std::size_t, Explanation *> byRow;
    for (Explanation &explanation : explanations)
        byRow.emplace(firstRowOf(explanation, comparison.rows), &explanation);
    for (const auto &[row, explanation] : byRow)
        comparison.explanations.push_back(std::move(*explanation));
}

std::vector<const Explanation *> explanationsOfNews(const Comparison &comparison)
{
    std::vector<const Explanation *> news;
    for (const Explanation &explanation : comparison.explanations) {
        const std::size_t row = firstRowOf(explanation, comparison.rows);
        const bool hasMoved =
            (row < comparison.rows.size() && comparison.rows[row].verdict <= Verdict::Improvement)
            || (explanation.isOfProfiles() && comparison.totalTime
                && comparison.totalTime->isRegression);
        if (explanation.isComparable && (hasMoved || worseKernelCount({&explanation, 1}) > 0))
            news.push_back(&explanation);
    }
    return news;
}

bool canBeGated(const Kernel &kernel)
{
    return kernel[Fact::Scratch] || kernel[Fact::MatrixInstructions];
}

GateCoverage gateCoverageOf(const Comparison &comparison)
{
    GateCoverage coverage;
    for (const PlacedKernels &placed : comparison.unexplained) {
        for (const Kernel &kernel : placed.set->kernels) {
            if (canBeGated(kernel))
                coverage.unchecked.emplace(placed.benchmark, kernel.target);
        }
    }
    for (const Explanation &explanation : comparison.explanations) {
        const bool baseHasFacts = std::ranges::any_of(explanation.base->kernels, canBeGated);
        for (const KernelChange &change : explanation.changes) {
            if (!change.head || !canBeGated(*change.head))
                continue;
            if (change.isOfLoneTarget || !baseHasFacts)
                coverage.unchecked.emplace(explanation.place.benchmark, change.head->target);
            else
                coverage.hasChecked = true;
        }
    }
    return coverage;
}

} // namespace benchtrail
