#include "model/report/CsvReport.h"

#include "model/base/Text.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

/// Whether a spreadsheet would run the text as a formula. Leading apostrophes are ignored, so that
/// text which already starts with one gets another and survives export and import.
bool needsFormulaGuard(std::string_view text)
{
    const auto first = text.find_first_not_of('\'');
    return first != std::string_view::npos && contains("=+-@\t\r", text.substr(first, 1));
}

/// Returns a branch name that, when the file is imported, keeps the commit on or off the main line
/// as it is now.
std::string branchOf(const Commit &commit)
{
    if (commit.onMain())
        return "main";
    if (!isMainBranch(commit.branch))
        return commit.branch;
    return commit.pullRequest ? fmt::format("pull/{}", *commit.pullRequest) : "off-main";
}

} // namespace

std::string csvCell(std::string_view text)
{
    std::string content = needsFormulaGuard(text) ? "'" : "";
    for (const char c : text)
        content.append(c == '"' ? 2 : 1, c);
    const bool needsQuotes = text.find_first_of("\",;\t\r\n") != std::string_view::npos;
    return needsQuotes ? '"' + content + '"' : content;
}

std::string csvRows(const Series &series, const Commit &commit, const Samples &samples)
{
    const std::string front = fmt::format(
        "{},{},{},{},{},{}", csvCell(commit.name),
        commit.bestTime() ? isoTime(*commit.bestTime()) : "", csvCell(branchOf(commit)),
        csvCell(series.key.machine), csvCell(series.key.benchmark), csvCell(series.key.metric));
    const std::string back = fmt::format("{},{},{}", csvCell(series.unit), nameOf(series.better),
                                         nameOf(samples.status));
    std::string rows = samples.values.empty() ? fmt::format("{},,{}\n", front, back) : "";
    for (const double value : samples.values)
        rows += fmt::format("{},{},{}\n", front, value, back);
    return rows;
}

std::string_view withoutFormulaGuard(std::string_view cell)
{
    return cell.starts_with('\'') && needsFormulaGuard(cell) ? cell.substr(1) : cell;
}

} // namespace benchtrail
