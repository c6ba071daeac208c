#include "model/report/ReleaseNotes.h"

#include "model/base/Text.h"
#include "model/report/BaselineText.h"
#include "model/report/MarkdownText.h"
#include "model/report/RowText.h"
#include "model/report/Summary.h"
#include "model/results/Direction.h"
#include "model/results/Numbers.h"
#include "model/results/Units.h"
#include "model/statistics/Change.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

namespace benchtrail {

namespace {

constexpr std::size_t stepsNamed = 3;
constexpr double leastChange = 0.02;

using Steps = std::vector<const ReleaseStep *>;

enum class Section { Faster, Slower, OtherImprovements, OtherRegressions, PerhapsNoise };
constexpr std::array titles = {"Faster", "Slower", "Other improvements", "Other regressions",
                               "Perhaps noise"};

struct Entry
{
    const Row *row = nullptr;
    double before = 0;
    double after = 0;
    Steps steps;
    bool isDoubtful = false;
};

/// Returns the entry of a row that belongs in the notes. It prefers the levels before and after the
/// steps in the series' history, which are more reliable than two single values and reveal smaller
/// changes.
std::optional<Entry> entryOf(const Row &row, const Steps &steps, bool isAlongMain)
{
    if (!row.wasJudged() || row.series.isMuted)
        return std::nullopt;
    const bool hasHistory = isAlongMain && row.series.kind == Kind::Noisy;
    if (hasHistory && !steps.empty()
        && magnitude(steps.front()->before, steps.back()->after) >= leastChange
        && (steps.back()->after - steps.front()->before) * (*row.head - *row.base) > 0)
        return Entry{&row, steps.front()->before, steps.back()->after, steps};
    if (row.verdict != Verdict::Regression && row.verdict != Verdict::Improvement)
        return std::nullopt;
    if (hasHistory)
        return Entry{&row, *row.base, *row.head, {}, row.bandSource == BandSource::History};
    return Entry{&row, *row.base, *row.head, steps};
}

Section sectionOf(const Entry &entry)
{
    const Series &series = entry.row->series;
    const bool isWorse =
        directionOf(entry.before, entry.after, series.better) == Direction::Regression;
    if (entry.isDoubtful)
        return Section::PerhapsNoise;
    if (series.unit == units::seconds || isRate(series.unit))
        return isWorse ? Section::Slower : Section::Faster;
    return isWorse ? Section::OtherRegressions : Section::OtherImprovements;
}

std::string placeOf(const ReleaseStep &step)
{
    const std::string commit = commitReference(step.commit);
    const std::string cause = step.isOfEnvironment ? "a change of the machine, "
                              : step.isOfBenchmark ? "a change of the benchmark itself, "
                                                   : "";
    if (step.isDrift)
        return "a drift";
    if (!step.subject.empty())
        return fmt::format("{}{}{} {}", cause, step.suspectCount > 1 ? "likely " : "", commit,
                           markdownText(elided(step.subject, 80)));
    if (step.suspectCount > 1 && !step.isOfEnvironment)
        return fmt::format("{}one of {} up to {}", cause, counted(step.suspectCount, "commit"),
                           commit);
    return fmt::format("{}first seen at {}", cause, commit);
}

std::string placesOf(const Entry &entry, bool isAlongMain)
{
    const bool rose = entry.after > entry.before;
    const auto agrees = [rose](const ReleaseStep *step) {
        return (step->after > step->before) == rose;
    };
    Steps steps = std::ranges::any_of(entry.steps, agrees) ? entry.steps : Steps();
    std::ranges::stable_sort(steps, std::greater(), [&](const ReleaseStep *step) {
        return std::pair(agrees(step), magnitude(step->before, step->after));
    });
    std::vector<std::string> places;
    for (const ReleaseStep *step : std::span(steps).first(std::min(steps.size(), stepsNamed)))
        places.push_back(steps.size() == 1 && isAlongMain
                             ? placeOf(*step)
                             : fmt::format("{} ({})", placeOf(*step),
                                           formatChange(step->before, step->after, "")));
    if (steps.size() > stepsNamed)
        places.push_back(fmt::format("and {} more", steps.size() - stepsNamed));
    if (places.empty())
        places.emplace_back(isAlongMain ? "no step in the history explains it"
                                        : "no step of the main line explains it");
    if (entry.row->isSuspicious || entry.row->note == RowNote::OtherRevision)
        places.push_back(formatNote(*entry.row));
    return joined(places, "; ");
}

std::string lineOf(const Entry &entry, bool isAlongMain)
{
    const Series &series = entry.row->series;
    const std::string values = formatTransition(entry.before, entry.after, series.unit);
    return tableRow(
        {codeSpan(elided(series.key.benchmark, 120)), markdownText(elided(series.key.metric, 40)),
         markdownText(elided(series.key.machine, 40)), formatChange(entry.before, entry.after, ""),
         isBaseUnit(series.unit) ? values : codeSpan(values), placesOf(entry, isAlongMain)});
}

/// Returns a sentence, with a leading space, on the machines with nothing compared. Empty if there
/// are none.
std::string machinesLeftOut(const Comparison &comparison)
{
    std::set<std::string> machines;
    for (const Row &row : comparison.rows)
        machines.insert(markdownText(elided(row.series.key.machine, 40)));
    for (const Row &row : comparison.rows) {
        if (row.wasCompared())
            machines.erase(markdownText(elided(row.series.key.machine, 40)));
    }
    std::vector<std::string> named(machines.begin(), machines.end());
    named.resize(std::min<std::size_t>(named.size(), 20));
    return named.empty() ? "" : fmt::format(" Nothing was compared on {}.", joined(named, ", "));
}

} // namespace

std::vector<std::string> releaseNotes(const Report &report, std::size_t bytes)
{
    const Comparison &comparison = report.comparisons.front();
    const Release &release = *report.release;
    std::map<SeriesKey, Steps> steps;
    for (const ReleaseStep &step : release.steps)
        steps[step.key].push_back(&step);

    std::vector<Entry> entries;
    std::vector<std::string> failed;
    for (const Row &row : comparison.rows) {
        if (std::optional<Entry> entry = entryOf(row, steps[row.series.key], release.isAlongMain))
            entries.push_back(std::move(*entry));
        else if (row.verdict == Verdict::Failed)
            failed.push_back(tableRow({codeSpan(elided(row.series.key.benchmark, 120)),
                                       markdownText(elided(row.series.key.machine, 40))}));
    }
    std::ranges::stable_sort(entries, std::greater(), [](const Entry &entry) {
        return magnitude(entry.before, entry.after);
    });
    std::map<Section, std::vector<std::string>> sections;
    for (const Entry &entry : entries)
        sections[sectionOf(entry)].push_back(lineOf(entry, release.isAlongMain));

    std::string summary = fmt::format("{} got faster and {} slower.",
                                      counted(sections[Section::Faster].size(), "result"),
                                      sections[Section::Slower].size());
    if (const std::size_t better = sections[Section::OtherImprovements].size(),
        worse = sections[Section::OtherRegressions].size();
        better + worse > 0)
        summary += fmt::format(" In other metrics, {} got better and {} worse.", better, worse);
    if (!failed.empty())
        summary += fmt::format(" {} failed.", failed.size());
    std::vector<std::string> blocks = {fmt::format("### Performance from {} to {}\n",
                                                   codeSpan(elided(comparison.baseline.label, 60)),
                                                   codeSpan(elided(release.name, 60))),
                                       summary + machinesLeftOut(comparison) + "\n"};
    const std::size_t share = bytes / (titles.size() + 1);
    for (const auto &[section, lines] : sections) {
        if (!lines.empty())
            blocks.push_back(fmt::format(
                "#### {}\n\n{}", titles.at(static_cast<std::size_t>(section)),
                MarkdownBudget(share).table("| Benchmark | Metric | Machine | Change | Values | "
                                            "Where |\n|---|---|---|--:|--:|---|\n",
                                            lines)));
    }
    if (!failed.empty())
        blocks.push_back(
            "#### Failed\n\n"
            + MarkdownBudget(share).table("| Benchmark | Machine |\n|---|---|\n", failed));
    blocks.push_back(fmt::format("{} Baseline: {}, {}.\n", coverageLine(comparison),
                                 codeSpan(elided(comparison.baseline.label, 60)),
                                 whyText(comparison.baseline)));
    return blocks;
}

} // namespace benchtrail
