#include "model/report/comment/Headline.h"

#include "model/base/Text.h"
#include "model/report/BaselineText.h"
#include "model/report/MarkdownText.h"
#include "model/report/comment/CommentTable.h"
#include "model/results/Numbers.h"
#include "model/results/Units.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

namespace benchtrail {

namespace {

constexpr std::size_t longestName = 100;
constexpr std::size_t machinesNamed = 3;
constexpr std::size_t comparisonsNamed = 4;
/// If a model's changes on its machines differ by more than this factor, the headline says "up to"
/// the largest.
constexpr double alikeFactor = 1.25;

using RowTest = std::function<bool(const Row &)>;

RowTest has(Verdict verdict)
{
    return [verdict](const Row &row) { return row.verdict == verdict; };
}

RowTest isIn(Section section)
{
    return [section](const Row &row) { return sectionOf(row) == section; };
}

std::string nameSpan(std::string_view name)
{
    return codeSpan(elided(name, longestName));
}

/// Words a change, as in "is 9.0% slower". `bound` is "up to " or empty.
std::string changeInWords(const Row &row, std::string_view bound)
{
    const std::string &metric = row.series.key.metric;
    const bool rises = *row.head > *row.base;
    if (*row.base <= 0)
        return fmt::format(
            "went {} in {}",
            withSafeUnits(fmt::format("from {} to {}", formatValue(*row.base, row.series.unit),
                                      formatValue(*row.head, row.series.unit)),
                          row),
            nameSpan(metric));
    const std::string amount =
        std::string(bound) + formatFraction(std::abs(row.change.value_or(0)));
    if (metric == metrics::latency)
        return rises ? fmt::format("is {} slower", amount)
                     : fmt::format("takes {} less time", amount);
    if (metric == metrics::size)
        return fmt::format("is {} {}", amount, rises ? "larger" : "smaller");
    if (const double difference = std::abs(*row.head - *row.base); metric == metrics::dispatches)
        return fmt::format("has {}{} {} {}", bound, formatValue(difference, units::count),
                           rises ? "more" : "fewer", difference == 1 ? "dispatch" : "dispatches");
    return fmt::format("is {} {} in {}", amount,
                       rises == (row.series.better == Better::Higher) ? "better" : "worse",
                       nameSpan(metric));
}

/// Builds the headline's sentences for one comparison, the most important first. Those with nothing
/// to say are left out.
class Sentences
{
public:
    explicit Sentences(const Comparison &comparison)
        : m_comparison(comparison), m_lines(linesOf(comparison)), m_silent(silentMachines(m_lines)),
          m_noun(comparison.totalTime ? "kernel" : "model")
    {
        if (m_comparison.comparedCount() == 0 && m_comparison.count(Verdict::Failed) == 0
            && !m_comparison.totalTime && m_comparison.explanations.empty())
            all.emplace_back("Nothing was compared.");
        addFailures(false);
        addTotalTime(true);
        addChange(has(Verdict::Regression), "worse");
        addUnmeasuredCommits(Verdict::Regression);
        addWorseKernels();
        addTotalTime(false);
        addChange(isIn(Section::Accepted), "accepted",
                  ", which is accepted: its golden moved with it");
        addFailures(true);
        addAbsences();
        addImprovements();
        addMovesOfTarget();
        const bool hasNews = !all.empty();
        if (!hasNews)
            all.push_back(noNews());
        addAsides(hasNews);
    }

    std::vector<std::string> all;

private:
    /// Returns the lines reduced to the rows that pass `test`, worst first.
    std::vector<ModelLine> linesWith(const RowTest &test) const
    {
        std::vector<ModelLine> lines;
        for (ModelLine line : m_lines) {
            std::erase_if(line.rows, [&](const Row *row) { return !test(*row); });
            if (line.rows.empty())
                continue;
            line.worst = std::ranges::min(line.rows);
            lines.push_back(std::move(line));
        }
        std::ranges::stable_sort(lines, {}, &ModelLine::worst);
        return lines;
    }

    /// Says where a model moved, as in " on all 3 machines". Only the machines that measured
    /// `metric` on both sides count.
    std::string placeOf(std::span<const ModelLine> moved, const std::string &metric) const
    {
        const auto measuredCount =
            static_cast<std::size_t>(std::ranges::count_if(m_lines, [&](const ModelLine &line) {
                return line.benchmark == moved.front().benchmark
                       && std::ranges::any_of(line.rows, [&](const Row *row) {
                              return row->series.key.metric == metric
                                     && row->verdict != Verdict::Missing
                                     && row->verdict != Verdict::New;
                          });
            }));
        if (moved.size() == 1)
            return moved.front().machine == defaultMachine
                       ? ""
                       : " on " + nameSpan(moved.front().machine);
        if (moved.size() < measuredCount)
            return fmt::format(" on {} of {} machines", moved.size(), measuredCount);
        return moved.size() == 2 ? " on both machines"
                                 : fmt::format(" on all {} machines", moved.size());
    }

    /// Returns the lines of the worst model, reduced to one metric: latency if it passes `test`,
    /// and otherwise the metric of the worst row.
    std::vector<ModelLine> leadOf(const std::vector<ModelLine> &lines, const RowTest &test) const
    {
        const auto linesIn = [&](std::string_view metric) {
            std::vector<ModelLine> found = linesWith(
                [&](const Row &row) { return test(row) && row.series.key.metric == metric; });
            std::erase_if(found, [&](const ModelLine &line) {
                return line.benchmark != lines.front().benchmark;
            });
            return found;
        };
        std::vector<ModelLine> lead = linesIn(metrics::latency);
        return lead.empty() ? linesIn(lines.front().worst->series.key.metric) : lead;
    }

    void addOthers(std::span<const ModelLine> lines, std::string_view singular,
                   std::string_view plural)
    {
        if (const std::size_t others = modelsOf(lines).size() - 1)
            all.push_back(fmt::format("{} {} too.", counted(others, "more " + m_noun),
                                      others == 1 ? singular : plural));
    }

    /// Adds the new failures or, with `ofBaselineToo`, those that the baseline has too. The latter
    /// are not the head's doing, so they come later and never hide its news.
    void addFailures(bool ofBaselineToo)
    {
        const RowTest test = [ofBaselineToo](const Row &row) {
            return row.verdict == Verdict::Failed
                   && (row.note == RowNote::FailedInBaselineToo) == ofBaselineToo;
        };
        const std::vector<ModelLine> lines = linesWith(test);
        if (lines.empty())
            return;
        const std::vector<ModelLine> lead = leadOf(lines, test);
        const Row &row = *lead.front().worst;
        all.push_back(fmt::format("✖ {} failed{}{}.", nameSpan(lead.front().benchmark),
                                  placeOf(lead, row.series.key.metric),
                                  ofBaselineToo ? ", as it did in the baseline" : ""));
        addOthers(lines, "failed", "failed");
    }

    void addChange(const RowTest &test, const std::string &adjective, std::string_view ending = {})
    {
        const std::vector<ModelLine> lines = linesWith(test);
        if (lines.empty())
            return;
        const std::vector<ModelLine> lead = leadOf(lines, test);
        const auto sizeOf = [](const ModelLine &line) {
            return std::abs(line.worst->change.value_or(0));
        };
        const double largest = sizeOf(lead.front());
        const double smallest = sizeOf(lead.back());
        // Two machines have no middle one, so one figure stands for both only if it is true of
        // both.
        const bool areAlike = lead.size() == 2 ? formatFraction(largest) == formatFraction(smallest)
                                               : largest <= alikeFactor * smallest;
        const Row &row = *lead[areAlike ? (lead.size() - 1) / 2 : 0].worst;
        all.push_back(fmt::format("{} {} {}{}{}{}.", *row.head > *row.base ? "▲" : "▼",
                                  nameSpan(lead.front().benchmark),
                                  changeInWords(row, areAlike ? "" : "up to "),
                                  row.bandSource == BandSource::Golden ? " than its golden" : "",
                                  placeOf(lead, row.series.key.metric), ending));
        if (row.note == RowNote::TargetMovedPartly)
            all.push_back(fmt::format("Part of that may come from {}, which itself moved {}.",
                                      targetText(m_comparison.baseline),
                                      formatPercent(row.changeOfTarget)));
        if (row.mayBeSpike && lead.size() == 1)
            all.emplace_back("That is a single run of a benchmark that has spiked before.");
        addOthers(lines, "is " + adjective, "are " + adjective);
    }

    void addUnmeasuredCommits(Verdict verdict)
    {
        std::size_t commits = 0;
        for (const Row &row : m_comparison.rows)
            commits = std::max(commits, row.verdict == verdict ? row.unmeasuredCommits : 0);
        if (commits > 0)
            all.push_back(fmt::format("{} of {} may be the cause.",
                                      counted(commits, "unmeasured commit"),
                                      targetText(m_comparison.baseline)));
    }

    void addTotalTime(bool isRegression)
    {
        const std::optional<TotalTime> &total = m_comparison.totalTime;
        if (total && total->isRegression == isRegression)
            all.push_back(fmt::format("Total kernel time {}{}.",
                                      formatChange(total->base, total->head, units::seconds),
                                      isRegression ? " (a regression)" : ""));
    }

    void addWorseKernels()
    {
        if (const std::size_t worse = worseKernelCount(m_comparison.explanations))
            all.push_back(fmt::format("{}{} gained scratch or lost matrix instructions.",
                                      all.empty() ? "▲ " : "", counted(worse, "kernel")));
    }

    void addAbsences()
    {
        std::vector<std::string> names;
        for (std::size_t i = 0; i < std::min(m_silent.size(), machinesNamed); ++i)
            names.push_back(nameSpan(m_silent[i]));
        if (m_silent.size() > machinesNamed)
            names.push_back(counted(m_silent.size() - machinesNamed, "more machine"));
        if (!names.empty())
            all.push_back(fmt::format("No results came from {}.", joined(names, ", ")));
        addNamed(
            [this](const Row &row) {
                return row.verdict == Verdict::Missing
                       && std::ranges::count(m_silent, row.series.key.machine) == 0;
            },
            "Results of {} are missing.");
        addNamed(has(Verdict::NotComparable), "Results of {} could not be compared.");
        addNamed([](const Row &row) { return row.note == RowNote::ToleranceUnknown; },
                 "A golden of unknown tolerance is exceeded by {}.");
    }

    /// Adds `sentence` if any row passes `test`. Its {} becomes the first model's name and the
    /// count of the others.
    void addNamed(const RowTest &test, std::string_view sentence)
    {
        const std::vector<std::string> models = modelsOf(linesWith(test));
        if (!models.empty())
            all.push_back(fmt::format(
                fmt::runtime(sentence),
                nameSpan(models.front())
                    + (models.size() > 1 ? " and " + counted(models.size() - 1, "more " + m_noun)
                                         : "")));
    }

    void addImprovements()
    {
        addChange(
            [](const Row &row) { return row.verdict == Verdict::Improvement && !row.isSlack; },
            "better");
        if (m_comparison.count(Verdict::Regression) == 0)
            addUnmeasuredCommits(Verdict::Improvement);
        addNamed([](const Row &row) { return row.isSuspicious; },
                 "The gain of {} is suspicious: check that the work is still done.");
    }

    void addMovesOfTarget()
    {
        const std::vector<ModelLine> lines = linesWith(isIn(Section::MovedWithTarget));
        if (lines.empty())
            return;
        const Row &row = *lines.front().worst;
        const std::string target = targetText(m_comparison.baseline);
        all.push_back(
            fmt::format("{} moved {}, but {}.", nameSpan(lines.front().benchmark),
                        formatPercent(row.change.value_or(0)),
                        row.note == RowNote::TargetMovedAsFar
                            ? fmt::format("{} itself moved {} in commits that were not measured",
                                          target, formatPercent(row.changeOfTarget))
                            : fmt::format("that change was accepted on {} already", target)));
        addOthers(lines, "moved with it", "moved with it");
    }

    std::string noNews() const
    {
        if (m_comparison.comparedCount() == 0)
            return "Nothing was compared.";
        if (std::ranges::none_of(m_comparison.rows, &Row::wasJudged))
            return "Nothing was judged, since no series has a better direction.";
        if (m_comparison.against == nameOf(Against::Golden))
            return "No golden is exceeded.";
        return fmt::format("No change was found in {}.",
                           counted(modelsOf(linesWith(&Row::wasJudged)).size(), m_noun));
    }

    void addAsides(bool hasNews)
    {
        if (const std::size_t count = m_comparison.rerunCount())
            all.push_back(counted(count, "result is", "results are") + " worth a rerun.");
        addNamed([](const Row &row) { return row.isSlack; }, "The golden of {} is slack.");

        std::set<std::string> unchanged;
        for (const std::string &model : modelsOf(linesWith(&Row::wasJudged)))
            unchanged.insert(model);
        for (const std::string &model : modelsOf(linesWith([this](const Row &row) {
                 return sectionOf(row) < Section::WithinBand
                        && std::ranges::count(m_silent, row.series.key.machine) == 0;
             })))
            unchanged.erase(model);
        const bool isAnyNamed = unchanged.size() < modelsOf(m_lines).size();
        if (hasNews && !unchanged.empty() && m_comparison.against != nameOf(Against::Golden))
            all.push_back(counted(unchanged.size(), (isAnyNamed ? "other " : "") + m_noun)
                          + " did not change.");
        if (m_comparison.baseline.label.empty())
            all.emplace_back("There is no baseline.");
    }

    const Comparison &m_comparison;
    std::vector<ModelLine> m_lines;
    std::vector<std::string> m_silent;
    std::string m_noun;
};

} // namespace

std::string headlineOf(const Report &report)
{
    if (report.isHeadEmpty)
        return "**✖ The job produced no results, so nothing was compared.** Read the log of its "
               "benchmark step, and run the job again.";

    std::vector<const Comparison *> comparisons;
    comparisons.reserve(report.comparisons.size());
    for (const Comparison &comparison : report.comparisons)
        comparisons.push_back(&comparison);
    std::ranges::stable_sort(comparisons, {}, [](const Comparison *one) {
        return std::tuple(!one->isWorse(), one->comparedCount() == 0, one->isClean());
    });
    comparisons.resize(std::min(comparisons.size(), comparisonsNamed));

    std::vector<std::string> line;
    for (const Comparison *comparison : comparisons) {
        std::vector<std::string> sentences = Sentences(*comparison).all;
        std::string &first = sentences.front();
        const bool namesGoldens =
            comparison->against == nameOf(Against::Golden) && contains(first, "golden");
        const bool isUsual = line.empty() && comparison->against == nameOf(Against::Main);
        if (comparisons.size() > 1 && !namesGoldens && !isUsual)
            first.insert(0, fmt::format("Against {}: ", codeSpan(elided(comparison->against, 30))));
        if (line.empty())
            first = fmt::format("**{}**", first);
        else
            sentences.resize(1);
        std::ranges::move(sentences, std::back_inserter(line));
    }
    return joined(line, " ");
}

} // namespace benchtrail
