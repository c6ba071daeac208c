#include "model/report/Summary.h"

#include "model/base/Text.h"
#include "model/report/BaselineText.h"
#include "model/report/GoldenText.h"
#include "model/report/MarkdownText.h"
#include "model/report/RowText.h"
#include "model/results/Numbers.h"
#include "model/results/Units.h"
#include "model/statistics/Statistics.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace benchtrail {
namespace {

/// Returns the sentences on the kernels that were compared, each with a leading space.
std::string kernelsSentences(const Comparison &comparison)
{
    std::string text;
    if (const std::optional<TotalTime> &total = comparison.totalTime)
        text += fmt::format(" Total kernel time {}.",
                            formatTransition(total->base, total->head, units::seconds));
    std::size_t compared = 0;
    std::size_t alone = comparison.unexplained.size();
    for (const Explanation &explanation : comparison.explanations) {
        compared += explanation.isComparable ? explanation.head->kernels.size() : 0;
        alone += explanation.isComparable ? 0 : 1;
    }
    if (compared > 0 && !comparison.totalTime)
        text += fmt::format(" {} compared.", counted(compared, "kernel"));
    if (alone > 0)
        text += fmt::format(" The baseline has no kernels to compare with {} of the head.",
                            counted(alone, "binary or profile", "binaries or profiles"));
    return text;
}

} // namespace

std::string verdictLine(const Comparison &comparison)
{
    std::vector<std::string> parts;
    const auto add = [&](Verdict verdict, std::string_view noun, std::string_view plural = {}) {
        if (const std::size_t count = comparison.count(verdict))
            parts.push_back(counted(count, noun, plural));
    };
    if (const std::optional<TotalTime> &total = comparison.totalTime)
        parts.push_back("Total kernel time "
                        + formatChange(total->base, total->head, units::seconds)
                        + (total->isRegression ? " (a regression)" : ""));
    else if (comparison.comparedCount() == 0)
        parts.emplace_back("Nothing was compared");
    else if (std::ranges::none_of(comparison.rows, &Row::wasJudged))
        parts.emplace_back("Nothing was judged, since no series has a better direction");
    add(Verdict::Regression, "regression");
    add(Verdict::Failed, "failed", "failed");
    if (const std::size_t worse = worseKernelCount(comparison.explanations))
        parts.push_back(counted(worse, "worse kernel"));
    const auto slack =
        static_cast<std::size_t>(std::ranges::count_if(comparison.rows, &Row::isSlack));
    const auto suspicious = std::ranges::count_if(comparison.rows, &Row::isSuspicious);
    if (slack > 0)
        parts.push_back(counted(slack, "slack golden"));
    else
        add(Verdict::Improvement, "improvement");
    if (suspicious > 0)
        parts.back() += fmt::format(" ({} suspicious)", suspicious);
    if (const auto accepted =
            std::ranges::count(comparison.rows, RowNote::AcceptedAsGolden, &Row::note))
        parts.push_back(counted(static_cast<std::size_t>(accepted), "accepted change"));
    add(Verdict::Missing, "missing", "missing");
    add(Verdict::NotComparable, "not comparable", "not comparable");
    if (const auto over =
            std::ranges::count(comparison.rows, RowNote::ToleranceUnknown, &Row::note))
        parts.push_back(fmt::format("{} over a golden of unknown tolerance", over));
    const bool isLimited = std::ranges::any_of(comparison.rows, [](const Row &row) {
        return row.verdict == Verdict::Inconclusive && row.note == RowNote::None
               && row.isBandALimit;
    });
    if (parts.empty())
        parts.emplace_back(comparison.against == "golden" ? "No golden is exceeded"
                           : isLimited                    ? "No change beyond the limits"
                                                          : "No change beyond the noise");
    if (std::ranges::any_of(comparison.rows, [](const Row &row) {
            return row.verdict == Verdict::Regression && row.unmeasuredCommits > 0;
        }))
        parts.push_back(fmt::format("though unmeasured commits of {} may be the cause",
                                    targetText(comparison.baseline)));
    if (const std::size_t doubts = comparison.rerunCount())
        parts.push_back(counted(doubts, "result") + " worth a rerun");
    return joined(parts, ", ");
}

std::string acceptCommand(const Report &report)
{
    constexpr std::size_t longestCommand = 5'000;
    // Prefer the comparison with the goldens, whose verdict `accept` clears. Without one, the
    // command creates the first goldens.
    const auto golden = std::ranges::find(report.comparisons, "golden", &Comparison::against);
    if (report.comparisons.empty())
        return {};
    std::string settings;
    std::size_t omitted = 0;
    for (const Row &row :
         (golden == report.comparisons.end() ? report.comparisons.front() : *golden).rows) {
        if (!row.offersAccept)
            continue;
        const std::string setting = goldenSetting(row.goldenName.value_or(row.series.key),
                                                  goldenText(*row.head, row.series));
        if (settings.size() + 4 * setting.size() > longestCommand || printable(setting) != setting)
            ++omitted;
        else
            settings += fmt::format(" \\\n  --set{}{}", setting.starts_with('-') ? '=' : ' ',
                                    shellQuoted(setting));
    }
    if (settings.empty())
        return {};
    return fmt::format(
        "benchtrail accept{}{}{}", report.acceptFlags, settings,
        omitted > 0 ? fmt::format("\n# and {} more, which the next comparison will list", omitted)
                    : "");
}

std::string baselineLine(const Baseline &baseline)
{
    return fmt::format("Baseline: {} {}.",
                       baseline.label.empty() ? "none, because" : printable(baseline.label) + ",",
                       whyText(baseline));
}

std::string methodLine(const Comparison &comparison)
{
    const auto number = [](std::size_t count) {
        return withThousands(static_cast<long long>(count));
    };
    const auto rowsWhere = [&](const auto &condition) {
        return static_cast<std::size_t>(std::ranges::count_if(comparison.rows, condition));
    };

    std::string line = fmt::format(
        "{} of {} compared: {} new, {} missing, {} failed.", number(comparison.comparedCount()),
        counted(comparison.rows.size(), "series", "series"), number(comparison.count(Verdict::New)),
        number(comparison.count(Verdict::Missing)), number(comparison.count(Verdict::Failed)));
    if (const auto mean = comparison.meanLatencyChange()) {
        const std::size_t terms =
            rowsWhere([](const Row &row) { return row.countsInMeanLatency(); });
        line += fmt::format(" Latency {} (geometric mean over {}).", formatPercent(*mean),
                            number(terms));
    }
    line += kernelsSentences(comparison);
    const auto addCount = [&](std::string_view before, std::string_view after,
                              const auto &condition) {
        if (const std::size_t count = rowsWhere(condition))
            line += fmt::format(" {} {}{}.", before, counted(count, "series", "series"), after);
    };
    const auto isJudgedBy = [](BandSource source) {
        return [source](const Row &row) { return row.wasJudged() && row.bandSource == source; };
    };
    addCount("No verdict is given on", ", since neither lower nor higher is known to be better",
             [](const Row &row) { return row.wasCompared() && !row.wasJudged(); });
    addCount("The noise is assumed to be 5% in", " with too little history or repetition",
             isJudgedBy(BandSource::Assumed));
    addCount("The noise is taken from how the rows scatter in",
             " with too little history or repetition", isJudgedBy(BandSource::Scatter));
    addCount("The spread of the repetitions grew in", "",
             [](const Row &row) { return row.note == RowNote::WiderSpread; });
    return line;
}

std::string whyNothingWasJudged(const Comparison &comparison)
{
    const auto matched =
        std::ranges::find_if(comparison.rows, [](const Row &row) { return row.base && row.head; });
    const auto undirected = std::ranges::find_if(
        comparison.rows, [](const Row &row) { return row.wasCompared() && !row.series.isMuted; });
    const char *start = "The gate cannot pass, since no row could be judged.";
    if (undirected == comparison.rows.end())
        return fmt::format("{} The first is {} of {}: {}.", start, matched->series.key.metric,
                           matched->series.key.benchmark,
                           matched->series.isMuted ? "a rule mutes it" : formatNote(*matched));
    return fmt::format("{} Nothing says whether {} is better lower or higher. Give the values a "
                       "unit, or add to benchtrail.toml: [[rules]] with metric = {} and better = "
                       "\"lower\" or \"higher\".",
                       start, jsonString(undirected->series.key.metric),
                       jsonString(undirected->series.key.metric));
}

std::string blindMachinesSentence(const Comparison &comparison)
{
    constexpr double tellingChange = 0.1;
    constexpr std::size_t machinesNamed = 3;
    std::map<std::string_view, std::vector<double>> bands;
    for (const Row &row : comparison.rows) {
        if (row.wasJudged()
            && (row.bandSource == BandSource::History || row.bandSource == BandSource::Repetitions
                || row.bandSource == BandSource::Scatter))
            bands[row.series.key.machine].push_back(row.band);
    }
    std::vector<std::string> blind;
    for (const auto &[machine, ofMachine] : bands) {
        if (const double band = median(ofMachine); band > tellingChange)
            blind.push_back(fmt::format("{:.0f}% on {}", std::ceil(100 * band),
                                        machine == defaultMachine ? "this machine"
                                                                  : codeSpan(elided(machine, 60))));
    }
    if (blind.empty())
        return {};
    if (blind.size() > machinesNamed + 1) {
        blind[machinesNamed] =
            "over 10% on " + counted(blind.size() - machinesNamed, "other machine");
        blind.resize(machinesNamed + 1);
    }
    return fmt::format(" The noise can hide a change of 10%: a typical result must move by {}. A "
                       "rerun, more repetitions, or a baseline measured in the same job "
                       "(`--base`) would show more.",
                       joined(blind, ", "));
}

std::string coverageLine(const Comparison &comparison)
{
    return methodLine(comparison) + blindMachinesSentence(comparison);
}

} // namespace benchtrail
