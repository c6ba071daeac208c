#include "model/report/TextReport.h"

#include "model/base/Text.h"
#include "model/report/IncidentText.h"
#include "model/report/RowText.h"
#include "model/report/Summary.h"
#include "model/report/Why.h"
#include "model/results/Numbers.h"
#include "model/results/SkippedChecks.h"
#include "model/verdicts/KernelVerdicts.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {
namespace {

Tone toneOf(Verdict verdict)
{
    if (verdict == Verdict::Regression || verdict == Verdict::Failed)
        return Tone::Bad;
    if (verdict == Verdict::Improvement)
        return Tone::Good;
    return verdict >= Verdict::Inconclusive ? Tone::Dim : Tone::Plain;
}

std::string suspectsText(const Incident &incident, const Timeline &timeline)
{
    constexpr std::size_t listed = 5;
    if (incident.isDrift)
        return fmt::format("  No single commit did it: it is spread over at least {}.\n",
                           counted(incident.suspectCount, "commit"));
    std::string text;
    // List the newest suspects. The likely commit, which is first in `suspects`, takes the first
    // line.
    const std::size_t skipped =
        incident.suspects.size() - std::min(listed, incident.suspects.size());
    for (std::size_t i = skipped; i < incident.suspects.size(); ++i) {
        const bool isLikely = i == skipped && !incident.likelyCommit.empty();
        const Suspect &suspect = incident.suspects[isLikely ? 0 : i];
        const Commit &commit = suspect.commit;
        text += printable(
            fmt::format("  {} {}{}{}{}", shortName(commit.name), elided(commit.subject, 70),
                        commit.author.empty() ? "" : " (" + commit.author + ")",
                        suspect.isMeasured ? "" : ", not measured",
                        isLikely && incident.suspectCount > 1 ? ", the likely one" : ""));
        text += '\n';
    }
    if (incident.suspectCount > listed)
        text += fmt::format("  … and {} since {}\n",
                            counted(incident.suspectCount - listed, "other commit"),
                            printable(shortName(timeline.at(incident.previousCommit).name)));
    return text;
}

std::string rowsText(const Comparison &comparison, std::size_t top, Colour colour)
{
    TextTable table({{"verdict"},
                     {"change", Align::Right},
                     {"benchmark"},
                     {"metric"},
                     {"machine"},
                     {"base → head", Align::Right},
                     {"noise"},
                     {"note"}});
    const std::size_t shown = std::min(top, comparison.rows.size());
    for (const Row &row : std::span(comparison.rows).first(shown)) {
        const SeriesKey &key = row.series.key;
        const Tone tone = toneOf(row.verdict);
        const bool hasOwnBase =
            !row.baseCommit.empty() && row.baseCommit != comparison.baseline.commit;
        table.addRow(
            {{std::string(nameOf(row.verdict)), tone},
             {row.wasCompared() ? formatChange(*row.base, *row.head, row.series.unit) : "", tone},
             {key.benchmark},
             {key.metric},
             {key.machine},
             {formatValues(row)},
             {formatBand(row), Tone::Dim},
             {hasOwnBase ? std::string(trimmed(
                  fmt::format("{} (against {})", formatNote(row), shortName(row.baseCommit))))
                         : formatNote(row),
              Tone::Dim}});
    }
    std::string text = shown > 0 ? table.render(colour) : "";
    if (shown < comparison.rows.size())
        text += fmt::format("… and {} (--top N shows more)\n",
                            counted(comparison.rows.size() - shown, "more row"));
    return text;
}

} // namespace

std::string seriesText(std::span<const Series> series, const SmallestChanges &smallest,
                       Colour colour)
{
    TextTable table({{"benchmark"},
                     {"metric"},
                     {"machine"},
                     {"unit"},
                     {"better"},
                     {"kind"},
                     {"points", Align::Right},
                     {"noise", Align::Right},
                     {"smallest change", Align::Right}});
    for (const Series &one : series) {
        table.addRow({{one.key.benchmark},
                      {one.key.metric},
                      {one.key.machine},
                      {one.unit},
                      {std::string(nameOf(one.better))},
                      {std::string(nameOf(one.kind))},
                      {withThousands(static_cast<long long>(one.pointCount))},
                      {formatFraction(one.kind == Kind::Noisy ? one.noise : std::nullopt)},
                      {formatFraction(smallestChange(smallest, one.id))}});
    }
    return table.render(colour);
}

std::string findingsText(std::span<const Finding> findings, const Timeline &timeline, Colour colour)
{
    TextTable table({{"direction"},
                     {"change", Align::Right},
                     {"benchmark"},
                     {"metric"},
                     {"machine"},
                     {"before → after", Align::Right},
                     {"type"},
                     {"commit"},
                     {"subject"}});
    for (const Finding &finding : findings) {
        const Commit &commit = timeline.at(finding.commit);
        const bool isDrift = finding.type == FindingType::Drift;
        const Tone tone = finding.isOpenRegression()                   ? Tone::Bad
                          : finding.direction == Direction::Regression ? Tone::Dim
                                                                       : Tone::Good;
        const std::string rangeStart =
            isDrift ? shortName(timeline.at(finding.previousCommit).name) + ".." : "";
        table.addRow({{std::string(nameOf(finding.direction)), tone},
                      {formatChange(finding.before, finding.after, finding.unit), tone},
                      {finding.key.benchmark},
                      {finding.key.metric},
                      {finding.key.machine},
                      {formatTransition(finding.before, finding.after, finding.unit)},
                      {formatType(finding)},
                      {rangeStart + shortName(commit.name)},
                      {isDrift ? "" : elided(commit.subject, 60), Tone::Dim}});
    }
    return table.render(colour);
}

std::string incidentsText(std::span<const Incident> incidents, const Agenda &agenda,
                          const Timeline &timeline)
{
    std::vector<std::string> blocks;
    for (const Incident &incident : incidents) {
        const Finding &worst = agenda.findings[incident.findings.front()];
        std::string block = printable(fmt::format(
            "{}{}: {} in {} of {} on {}{}", incident.isRecovered ? "recovered " : "",
            nameOf(incident.direction), formatChange(worst.before, worst.after, worst.unit),
            worst.key.metric, worst.key.benchmark, worst.key.machine,
            incident.findings.size() > 1
                ? ", and " + counted(incident.findings.size() - 1, "more finding")
                : ""));
        if (incident.isRetired || incident.isOfDip || incident.isMinor)
            block += fmt::format(" ({})", stateOf(incident, agenda));
        block += fmt::format("\n  Cause: {}\n", nameOf(incident.cause.value_or(Cause::Unknown)));
        block += suspectsText(incident, timeline);
        for (const Evidence &evidence : incident.evidence)
            block += fmt::format("  {}\n", printable(evidence.reading));
        if (const std::string why = whyOf(incident.explanations); !why.empty())
            block += fmt::format("  Why: {}\n", why);
        blocks.push_back(std::move(block));
    }
    if (!agenda.unstable.empty())
        blocks.push_back(unstableText(agenda.unstable, timeline));
    return joined(blocks, "\n");
}

std::string unstableText(std::span<const UnstableSeries> unstable, const Timeline &timeline)
{
    std::string text;
    for (const UnstableSeries &series : unstable)
        text += printable(describe(series, timeline)) + "\n";
    return text;
}

std::string reportText(const Report &report, std::size_t top, Colour colour)
{
    std::vector<std::string> sections;
    if (report.isSynthetic)
        sections.push_back(fmt::format("{}\n", syntheticNotice));
    if (!report.skippedChecks.empty())
        sections.push_back(printable(skippedChecksNotice(report.skippedChecks)) + "\n");
    for (const Comparison &comparison : report.comparisons) {
        const std::string why = whyOf(explanationsOfNews(comparison));
        sections.push_back(fmt::format(
            "{}\nHead:     {}\n{}\n{}\n{}\n{}\n",
            report.isHeadEmpty ? "The head has no results. Nothing was compared"
                               : verdictLine(comparison),
            printable(trimmed(report.headLabel + " " + report.headSubject)),
            baselineLine(comparison.baseline), why.empty() ? "" : "Why:      " + why + "\n",
            rowsText(comparison, top, colour), coverageLine(comparison)));
    }
    const std::string accept = acceptCommand(report);
    if (!accept.empty()
        && std::ranges::count(report.comparisons, "golden", &Comparison::against) > 0)
        sections.push_back(fmt::format("If the change is intended:\n{}\n", accept));
    return joined(sections, "\n");
}

std::string goldensText(std::span<const ListedGolden> goldens, Colour colour)
{
    TextTable table({{"benchmark"},
                     {"metric"},
                     {"machine"},
                     {"golden", Align::Right},
                     {"tolerance", Align::Right},
                     {"latest", Align::Right},
                     {"change", Align::Right},
                     {"commit"},
                     {"file"}});
    for (const ListedGolden &listed : goldens) {
        const auto &[value, unit] = listed.golden.value;
        const std::optional<double> &latest = listed.latestValue;
        table.addRow({{listed.name.benchmark},
                      {listed.name.metric},
                      {listed.name.machine},
                      {formatValue(value, unit)},
                      {fmt::format("{:.4g}%", 100 * listed.tolerance)},
                      {latest ? formatValue(*latest, unit) : ""},
                      {latest ? formatChange(value, *latest, unit) : ""},
                      {shortName(listed.latestCommit)},
                      {listed.golden.place.file, Tone::Dim}});
    }
    return table.render(colour);
}

} // namespace benchtrail
