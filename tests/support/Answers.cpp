#include "tests/support/Answers.h"

#include "model/base/Text.h"
#include "tests/support/Commands.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <memory>

namespace benchtrail::test {
namespace {

/// Returns the cells before the value, which are the same in all rows of a point.
std::string_view pointOf(std::string_view row)
{
    constexpr int cellsFromValue = 4;
    for (int cell = 0; cell < cellsFromValue; ++cell)
        row = row.substr(0, row.rfind(','));
    return row;
}

std::string withSortedSamples(std::string_view csv)
{
    std::vector<std::string_view> rows = split(csv, '\n');
    for (auto first = rows.begin(); first != rows.end();) {
        const auto last = std::find_if(first, rows.end(), [&](std::string_view row) {
            return pointOf(row) != pointOf(*first);
        });
        std::sort(first, last);
        first = last;
    }
    return fmt::format("{}", fmt::join(rows, "\n"));
}

std::string cellOf(sqlite3_stmt *statement, int column)
{
    // SQLite's own text for a real has only 15 digits.
    if (sqlite3_column_type(statement, column) == SQLITE_FLOAT)
        return fmt::format("{}", sqlite3_column_double(statement, column));
    const unsigned char *text = sqlite3_column_text(statement, column);
    return text ? reinterpret_cast<const char *>(text) : "null";
}

} // namespace

std::string runSql(const std::filesystem::path &database, const std::string &sql)
{
    sqlite3 *connection = nullptr;
    sqlite3_stmt *statement = nullptr;
    sqlite3_open_v2(database.c_str(), &connection, SQLITE_OPEN_READWRITE, nullptr);
    const std::unique_ptr<sqlite3, int (*)(sqlite3 *)> closer(connection, sqlite3_close);
    int status = sqlite3_prepare_v2(connection, sql.c_str(), -1, &statement, nullptr);
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt *)> finaliser(statement,
                                                                           sqlite3_finalize);
    std::string rows;
    while (statement && (status = sqlite3_step(statement)) == SQLITE_ROW) {
        for (int column = 0; column < sqlite3_column_count(statement); ++column)
            rows.append(column == 0 ? "" : "|").append(cellOf(statement, column));
        rows += '\n';
    }
    if (status != SQLITE_DONE)
        throw std::runtime_error(sql + ": " + sqlite3_errmsg(connection));
    return rows;
}

std::string storedAnswers(const Sandbox &sandbox, const std::string &database)
{
    const std::string samples = withSortedSamples(outputOf(sandbox, {"export", "--db", database}));
    return samples + outputOf(sandbox, {"series", "--json", "--db", database});
}

std::string freshAnswers(const Sandbox &sandbox, std::vector<std::string> command)
{
    const ScratchFolder folder;
    const std::string database = folder.path() / "fresh.db";
    command.insert(command.end(), {"--db", database});
    outputOf(sandbox, command);
    return storedAnswers(sandbox, database);
}

std::string csvWithStep(const std::string &benchmark)
{
    std::string csv = "commit,date,benchmark,value,unit\n";
    for (int day = 1; day <= 24; ++day)
        csv += fmt::format("v{0},2024-03-{0:02},{1},{2},ms\n", day, benchmark,
                           (day < 13 ? 100 : 150) + 0.1 * (day % 3));
    return csv;
}

} // namespace benchtrail::test
