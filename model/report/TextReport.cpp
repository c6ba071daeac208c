#include "model/report/TextReport.h"

#include "model/Text.h"
#include "model/report/Numbers.h"
#include "model/report/Summary.h"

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
        const bool hasOwnBase = row.base && row.baseCommit != comparison.baseline.commit;
        table.addRow(
            {{std::string(nameOf(row.verdict)), tone},
             {row.wasCompared() ? formatChange(*row.base, *row.head, row.series.unit) : "", tone},
             {key.benchmark},
             {key.metric},
             {key.machine},
             {formatValues(row)},
             {formatBand(row), Tone::Dim},
             {hasOwnBase ? std::string(
                  trimmed(fmt::format("{} (against {})", row.note, shortName(row.baseCommit))))
                         : row.note,
              Tone::Dim}});
    }
    std::string text = shown > 0 ? table.render(colour) : "";
    if (shown < comparison.rows.size())
        text += fmt::format("… and {} (--top N shows more)\n",
                            counted(comparison.rows.size() - shown, "more row"));
    return text;
}

} // namespace

std::string seriesText(std::span<const Series> series, Colour colour)
{
    TextTable table({{"benchmark"},
                     {"metric"},
                     {"machine"},
                     {"unit"},
                     {"better"},
                     {"kind"},
                     {"points", Align::Right}});
    for (const Series &one : series) {
        table.addRow({{one.key.benchmark},
                      {one.key.metric},
                      {one.key.machine},
                      {one.unit},
                      {std::string(nameOf(one.better))},
                      {std::string(nameOf(one.kind))},
                      {withThousands(static_cast<long long>(one.pointCount))}});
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
        const Tone tone = finding.recoveredAt          ? Tone::Dim
                          : finding.isOpenRegression() ? Tone::Bad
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

std::string reportText(const Report &report, std::size_t top, Colour colour)
{
    std::vector<std::string> sections;
    if (report.isSynthetic)
        sections.push_back(fmt::format("{}\n", syntheticNotice));
    for (const Comparison &comparison : report.comparisons) {

        sections.push_back(
            fmt::format("{}\nHead:     {}\n{}\n\n{}\n{}\n", verdictLine(comparison),
                        printable(trimmed(report.headLabel + " " + report.headSubject)),
                        baselineLine(comparison.baseline), rowsText(comparison, top, colour),
                        coverageLine(comparison)));
    }
    return joined(sections, "\n");
}

} // namespace benchtrail
