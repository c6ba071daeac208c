#include "importers/CommitList.h"

#include "importers/tables/ColumnTitles.h"
#include "model/base/Files.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>

namespace benchtrail {
namespace {

std::vector<Commit> readTable(InputTable table)
{
    const Column name = table.column(commitKeys);
    const Column date = table.column({"commitdate", "date", "datetime", "timestamp", "time"});
    std::vector<Commit> commits;
    table.forEachRow({.date = date, .required = {name}}, [&](const TableRow &row) {
        if (row.text(name).empty())
            row.fail("this row names no commit");
        commits.push_back({.name = normalCommitName(row.text(name)),
                           .subject = std::string(row.text(table.header().find({"subject"}))),
                           .author = std::string(row.text(table.header().find({"author"}))),
                           .time = row.time(date)});
    });
    return commits;
}

/// Reads one commit a line. The rest of the line is the commit's date if it parses as one, and
/// otherwise its subject.
std::vector<Commit> readLines(std::string_view text)
{
    std::vector<Commit> commits;
    for (std::string_view line : split(text, '\n')) {
        line = trimmed(line);
        const std::string_view name = line.substr(0, line.find_first_of(" \t,;"));
        if (line.empty() || line.starts_with('#')
            || std::ranges::count(commitKeys, lowerCase(line)) > 0)
            continue;
        const std::string_view rest = trimmed(line.substr(std::min(name.size() + 1, line.size())));
        const std::optional<Time> time = parseTime(rest);
        commits.push_back({.name = normalCommitName(name),
                           .subject = std::string(time ? "" : rest),
                           .time = time});
    }
    return commits;
}

} // namespace

std::vector<Commit> readCommitList(const ResultFile &file)
{
    if (file.json() || looksBinary(file.text))
        file.fail(0, "this is not a list of commits; give one commit a line, oldest first");
    const auto header = std::ranges::find_if(
        file.headers(), [](const TableHeader &one) { return one.find(commitKeys).has_value(); });
    std::vector<Commit> commits =
        header == file.headers().end() ? readLines(file.text) : readTable({file, *header});
    if (commits.empty())
        file.fail(0, "it lists no commits");
    std::set<std::string_view> seen;
    for (const Commit &commit : commits) {
        if (!seen.insert(commit.name).second)
            file.fail(
                lowerCase(file.text).rfind(lowerCase(commit.name)),
                fmt::format("{} is listed twice; give one commit a line, and nothing before it",
                            commit.name));
    }
    if (commits.back().time && commits.front().time > commits.back().time)
        std::ranges::reverse(commits);
    return commits;
}

} // namespace benchtrail
