#include "collectors/revisions/Interleaving.h"

#include "collectors/revisions/KernelMetrics.h"
#include "model/base/Text.h"
#include "model/results/Units.h"
#include "model/verdicts/Paired.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <set>

namespace benchtrail {

namespace {

/// We give up when this many rounds in a row, from the first, ran the two sides on different GPUs.
constexpr std::size_t mostRoundsApart = 3;

/// Collects the rounds of a comparison. A round measures each side once, which gives a pair of
/// values for each series.
class Rounds
{
public:
    Rounds(const CollectJob &job, const InterleavingRules &rules, const Build &base,
           const Build &head)
        : m_job(job),
          m_rules(rules), m_labels{"A " + shortName(base.state().value().innermostCommit()),
                                   "B " + shortName(head.state().value().innermostCommit())}
    {
    }

    void add(const std::array<std::vector<Run>, 2> &sides)
    {
        std::map<SeriesKey, std::array<std::optional<double>, 2>> values;
        for (std::size_t side = 0; side < 2; ++side) {
            for (const Run &run : sides.at(side)) {
                for (const Result &result : run.results) {
                    if (const std::optional<double> value = note(side, run, result))
                        values[{result.benchmark, result.metric, run.machine}].at(side) = value;
                }
            }
        }
        for (const auto &[key, pair] : values) {
            for (std::size_t side = 0; pair[0] && pair[1] && side < 2; ++side)
                m_series[key].paired.at(side).push_back(*pair.at(side));
        }
    }

    std::vector<PairedRow> rows() const
    {
        std::vector<PairedRow> rows;
        for (const auto &[key, seen] : m_series) {
            PairedRow &row = rows.emplace_back(
                PairedRow{key, seen.series.unit, seen.series.better, seen.series.kind});
            if (!seen.paired[0].empty())
                judgePairs(row, seen.paired[0], seen.paired[1],
                           thresholdOf(seen.series, seen.paired[0].front()));
            else
                row.verdict = seen.hasFailed        ? Verdict::Failed
                              : seen.all[0].empty() ? Verdict::New
                                                    : Verdict::Missing;
        }
        return rows;
    }

private:
    struct Seen
    {
        Series series;
        std::array<std::vector<double>, 2> all;
        std::array<std::vector<double>, 2> paired;
        bool hasFailed = false;
    };

    std::optional<double> note(std::size_t side, const Run &run, const Result &result)
    {
        Reading reading = readingOf(run, result);
        Series series{
            .key = reading.key, .unit = result.unit, .better = result.better, .kind = result.kind};
        m_job.config.rules.applyTo(series);
        const Point point = result.samples.point();
        const bool hasFailed = point.status == Status::Failed;
        if (hasFailed)
            m_job.warnings.add("failed benchmarks", result.benchmark + " failed at "
                                                        + m_labels.at(side) + ": " + reading.note);
        else if (!reading.note.empty() && point.ok())
            m_job.warnings.add("doubtful measurements", result.benchmark + ": " + reading.note);
        if (!hasFailed
            && (!point.ok() || series.better == Better::None
                || !matchesGlob(m_rules.metric, result.metric)))
            return std::nullopt;
        Seen &seen = m_series[series.key];
        seen.series = series;
        seen.hasFailed = seen.hasFailed || hasFailed;
        if (!hasFailed) {
            seen.all.at(side).push_back(point.value);
            reading.samples.values = seen.all.at(side);
        }
        reading.revision = m_labels.at(side);
        m_job.onReading(reading);
        return hasFailed ? std::nullopt : std::optional(point.value);
    }

    double thresholdOf(const Series &series, double base) const
    {
        const Thresholds ofRules = m_job.config.rules.thresholdsFor(series);
        const double absolute = ofRules.absolute && base > 0 ? *ofRules.absolute / base : 0;
        const double usual = series.kind == Kind::Noisy    ? 0.02
                             : series.unit == units::bytes ? 0.01
                                                           : 0;
        return m_rules.threshold.value_or(
            ofRules.isSet() ? std::max(ofRules.relative.value_or(0), absolute) : usual);
    }

    const CollectJob &m_job;
    const InterleavingRules &m_rules;
    std::array<std::string, 2> m_labels;
    std::map<SeriesKey, Seen> m_series;
};

/// The machines of the two sides, if they have none in common.
std::optional<std::array<std::string, 2>>
machinesApart(const std::array<std::vector<Run>, 2> &sides)
{
    std::array<std::set<std::string>, 2> machines;
    for (std::size_t side = 0; side < 2; ++side) {
        for (const Run &run : sides.at(side)) {
            if (run.machine.starts_with("local/"))
                machines.at(side).insert(run.machine);
        }
    }
    if (machines[0].empty() || machines[1].empty()
        || std::ranges::find_first_of(machines[0], machines[1]) != machines[0].end())
        return std::nullopt;
    return std::array{*machines[0].begin(), *machines[1].begin()};
}

} // namespace

std::vector<PairedRow> compareCompiled(const Build &base, const Build &head, const CollectJob &job,
                                       const InterleavingRules &rules)
{
    Rounds rounds(job, rules, base, head);
    rounds.add({base.compiled(), head.compiled()});
    rounds.add({kernelMetricsOf(base.kernels(), job.suite.name),
                kernelMetricsOf(head.kernels(), job.suite.name)});
    return rounds.rows();
}

std::vector<PairedRow> interleave(Build &base, Build &head, const CollectJob &job,
                                  const InterleavingRules &rules, const RowsTest &isEnough)
{
    if (isKernelMetric(rules.metric) && !base.kernels().empty())
        return compareCompiled(base, head, job, rules);
    Rounds rounds(job, rules, base, head);
    rounds.add({base.compiled(), head.compiled()});
    if (job.options.isCompileOnly
        || (!contains(rules.metric, "*")
            && std::ranges::count(rounds.rows(), rules.metric, [](const PairedRow &row) {
                   return row.key.metric;
               }) > 0))
        return rounds.rows();

    const auto end =
        std::chrono::steady_clock::now() + std::chrono::duration<double>(rules.seconds);
    std::size_t pairedRounds = 0;
    for (std::size_t round = 0;; ++round) {
        std::array<std::vector<Run>, 2> runs;
        for (const std::size_t side : {round % 2, 1 - round % 2})
            runs.at(side) = (side == 0 ? base : head).time();
        const bool isTimeUp = std::chrono::steady_clock::now() > end;
        if (const auto apart = job.suite.launcher.empty() ? std::nullopt : machinesApart(runs)) {
            const std::string cause =
                fmt::format("A ran on {} and B on {}, so they cannot be compared. Hold one GPU for "
                            "both: start benchtrail inside `salloc`.",
                            (*apart)[0], (*apart)[1]);
            if (pairedRounds == 0 && (isTimeUp || round + 1 == mostRoundsApart))
                throw MachineError(cause);
            job.warnings.add("rounds on different machines", "In one round, " + cause, 1);
        } else {
            ++pairedRounds;
            rounds.add(runs);
        }
        if (std::vector<PairedRow> rows = rounds.rows();
            pairedRounds > 0 && (isEnough(rows) || isTimeUp))
            return rows;
    }
}

bool areAllClear(const std::vector<PairedRow> &rows)
{
    return std::ranges::count(rows, Verdict::Inconclusive, &PairedRow::verdict) == 0;
}

} // namespace benchtrail
