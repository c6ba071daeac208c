#include "model/report/comment/CommentTable.h"

#include "model/base/Text.h"
#include "model/report/RowText.h"
#include "model/results/Numbers.h"
#include "model/results/Units.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace benchtrail {

namespace {

constexpr std::array<std::string_view, 3> mainMetrics = {metrics::latency, metrics::dispatches,
                                                         metrics::size};
constexpr std::array titles = {"Latency", "Dispatches", "Size", "Other metrics"};
/// A name cannot wrap, so a longer one would push the figures off a phone's screen. The names then
/// move to the last columns.
constexpr std::size_t longestLeadingName = 32;

using Cells = std::array<std::string, titles.size()>;

std::size_t columnOf(const Row &row)
{
    return static_cast<std::size_t>(std::ranges::find(mainMetrics, row.series.key.metric)
                                    - mainMetrics.begin());
}

std::string remarksOn(const Row &row, const Baseline &baseline)
{
    std::vector<std::string> remarks;
    if (row.bandSource == BandSource::Golden && row.band > 0)
        remarks.push_back(formatBand(row));
    else if (sectionOf(row) == Section::WithinBand && row.note == RowNote::None)
        remarks.push_back("within " + formatBand(row));
    if (!row.baseCommit.empty() && row.baseCommit != baseline.commit)
        remarks.push_back("against " + commitReference(row.baseCommit));
    if (row.wasJudged() && row.note != RowNote::None)
        remarks.push_back(formatNote(row));
    return remarks.empty() ? "" : "<br>" + joined(remarks, "; ");
}

std::string cellOf(const Row &row, const ModelLine &line, const Baseline &baseline)
{
    const std::string note = row.note == RowNote::None ? "" : " (" + formatNote(row) + ")";
    const auto value = [&](double number) {
        return withSafeUnits(formatValue(number, row.series.unit), row);
    };
    if (row.verdict == Verdict::Failed)
        return "**failed**" + note;
    if (row.verdict == Verdict::Missing)
        return "missing" + note;
    if (!row.head)
        return formatNote(row);
    if (row.verdict == Verdict::New)
        return fmt::format("{}, new{}", value(*row.head), note);

    const std::string values = withSafeUnits(formatValues(row), row);
    if (row.verdict == Verdict::NotComparable)
        return fmt::format("{}, not comparable{}", values, note);
    if (row.verdict == Verdict::Unchanged && row.note == RowNote::None
        && line.section() != Section::Quiet)
        return "–";
    if (*row.base == *row.head)
        return value(*row.head) + note;

    std::string change = formatChange(*row.base, *row.head, row.series.unit);
    if (*row.base <= 0) // only then does it name the unit
        change = withSafeUnits(change, row);
    // Where more is better, the arrow alone would be misread.
    if (row.verdict < Verdict::Inconclusive && row.series.better == Better::Higher)
        change += row.verdict == Verdict::Regression ? " worse" : " better";
    return fmt::format("{0} {1}{2}{1}{3}", values, sectionOf(row) <= Section::Accepted ? "**" : "",
                       change, remarksOn(row, baseline));
}

/// Whether a row appears in the table. The main metrics and the line's worst row always do. Another
/// judged metric appears if it has something to report, or if the model has no main metric.
bool isShown(const Row &row, const ModelLine &line)
{
    const bool hasMainMetric = columnOf(*line.rows.front()) < mainMetrics.size();
    return columnOf(row) < mainMetrics.size() || &row == line.worst
           || (row.wasJudged()
               && (!hasMainMetric || sectionOf(row) <= Section::WorthRerun
                   || (sectionOf(row) == line.section() && line.section() != Section::Quiet)));
}

std::vector<Cells> cellsOf(std::span<const ModelLine> lines, const Baseline &baseline)
{
    std::vector<Cells> cells;
    // GPUs of the same target share their compile metrics, which are shown only once for each
    // model.
    std::set<std::pair<std::string_view, const Row *>> shown;
    for (const ModelLine &line : lines) {
        Cells &ofLine = cells.emplace_back();
        for (const Row *row : line.rows) {
            if (!isShown(*row, line) || !shown.emplace(line.benchmark, row).second)
                continue;
            const std::size_t column = columnOf(*row);
            std::string &cell = ofLine.at(column);
            cell += fmt::format(
                "{}{}{}", cell.empty() ? "" : "<br>",
                column == mainMetrics.size() ? codeSpan(row->series.key.metric) + " " : "",
                cellOf(*row, line, baseline));
        }
    }
    return cells;
}

} // namespace

std::string withSafeUnits(const std::string &text, const Row &row)
{
    const auto isSafe = [](std::string_view unit) { return unit.empty() || isBaseUnit(unit); };
    return isSafe(row.series.unit) && isSafe(row.baseUnit) ? text : codeSpan(text);
}

std::string commentTable(std::span<const ModelLine> lines, const Baseline &baseline,
                         MarkdownBudget &budget)
{
    const std::vector<Cells> cells = cellsOf(lines, baseline);
    std::vector<std::size_t> usedColumns;
    for (std::size_t column = 0; column < titles.size(); ++column) {
        if (std::ranges::any_of(cells, [&](const Cells &one) { return !one.at(column).empty(); }))
            usedColumns.push_back(column);
    }
    const bool namesMachines = std::ranges::any_of(
        lines, [](const ModelLine &line) { return line.machine != defaultMachine; });
    const bool areNamesLast = std::ranges::any_of(lines, [](const ModelLine &line) {
        return codePointCount(line.benchmark) > longestLeadingName;
    });
    const auto rowOf = [&](std::string model, std::string machine, const auto &metricCells) {
        std::vector<std::string> row = {std::move(model)};
        if (namesMachines)
            row.push_back(std::move(machine));
        const auto nameCount = std::ssize(row);
        for (const std::size_t column : usedColumns)
            row.emplace_back(metricCells.at(column));
        if (areNamesLast)
            std::rotate(row.begin(), row.begin() + nameCount, row.end());
        return tableRow(row);
    };

    std::vector<std::string> rows;
    for (std::size_t l = 0; l < lines.size(); ++l) {
        const bool repeatsModel = l > 0 && lines[l - 1].benchmark == lines[l].benchmark;
        if (cells[l] != Cells())
            rows.push_back(rowOf(repeatsModel && !areNamesLast ? "" : codeSpan(lines[l].benchmark),
                                 codeSpan(lines[l].machine), cells[l]));
    }
    return budget.table(rowOf("Model", "Machine", titles)
                            + rowOf(":--", ":--", std::array{"--:", "--:", "--:", "--:"}),
                        rows);
}

} // namespace benchtrail
