// Reads the view `kernels` of the SQLite file that rocprofv3 writes since ROCm 7.

#include "importers/formats/RocprofNames.h"
#include "importers/kernels/ProfileBuilder.h"
#include "importers/kernels/Profiles.h"
#include "model/base/Text.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <set>

namespace benchtrail {
namespace {

using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

/// A read-only database from an untrusted file. Its views are queries that the file's author wrote,
/// so their work and memory are limited.
class UntrustedDatabase
{
public:
    UntrustedDatabase(std::string_view bytes, const std::string &file)
        : m_file(file), m_stepsLeft(1000 + bytes.size() / 20)
    {
        constexpr int instructionsInStep = 1000;
        constexpr int longestValue = 1 << 20;
        // SQLite would read the missing end of a truncated page as zeros.
        constexpr std::size_t smallestPage = 512;
        if (bytes.size() % smallestPage != 0)
            throw InputError(file + ": the database is cut off.");
        // SQLite cannot open a database in memory that is marked as having a write-ahead log, so
        // clear the mark in a copy.
        constexpr std::size_t logMark = 18;
        if (bytes.size() > logMark + 1 && bytes[logMark] == '\2')
            bytes = (m_copy = bytes).replace(logMark, 2, "\1\1");
        sqlite3 *connection = nullptr;
        const int opened = sqlite3_open(":memory:", &connection);
        m_connection.reset(connection);
        check(opened);
        sqlite3_db_config(connection, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
        sqlite3_db_config(connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
        sqlite3_limit(connection, SQLITE_LIMIT_LENGTH, longestValue);
        sqlite3_progress_handler(
            connection, instructionsInStep,
            [](void *left) { return --*static_cast<std::size_t *>(left) == 0 ? 1 : 0; },
            &m_stepsLeft);
        const auto size = static_cast<sqlite3_int64>(bytes.size());
        check(sqlite3_deserialize(
            connection, "main", reinterpret_cast<unsigned char *>(const_cast<char *>(bytes.data())),
            size, size, SQLITE_DESERIALIZE_READONLY));
    }

    Statement prepare(const std::string &sql)
    {
        sqlite3_stmt *statement = nullptr;
        check(sqlite3_prepare_v2(m_connection.get(), sql.c_str(), -1, &statement, nullptr));
        return {statement, sqlite3_finalize};
    }

    bool next(const Statement &statement)
    {
        const int code = sqlite3_step(statement.get());
        check(code == SQLITE_ROW || code == SQLITE_DONE ? SQLITE_OK : code);
        return code == SQLITE_ROW;
    }

    /// Returns an empty set if there is no such table or view.
    std::set<std::string> columnsOf(std::string_view table)
    {
        std::set<std::string> columns;
        for (const Statement list = prepare(fmt::format("PRAGMA table_info({})", table));
             next(list);)
            columns.emplace(textOf(list, 1));
        return columns;
    }

    static std::string_view textOf(const Statement &row, int column)
    {
        const unsigned char *text = sqlite3_column_text(row.get(), column);
        return text ? reinterpret_cast<const char *>(text) : "";
    }

    static std::optional<double> numberOf(const Statement &row, int column)
    {
        const int type = sqlite3_column_type(row.get(), column);
        return type == SQLITE_INTEGER || type == SQLITE_FLOAT
                   ? std::optional(sqlite3_column_double(row.get(), column))
                   : std::nullopt;
    }

private:
    void check(int code) const
    {
        if (code != SQLITE_OK)
            throw InputError(fmt::format("{}: the database is damaged or cut off ({}).", m_file,
                                         code == SQLITE_INTERRUPT
                                             ? "one of its views does not end"
                                             : printable(sqlite3_errmsg(m_connection.get()))));
    }

    const std::string &m_file;
    std::size_t m_stepsLeft;
    std::string m_copy;
    std::unique_ptr<sqlite3, decltype(&sqlite3_close)> m_connection{nullptr, sqlite3_close};
};

/// Returns the name of the machine's GPUs, or an empty string unless they are all of one kind.
std::string targetOf(UntrustedDatabase &database)
{
    const std::set<std::string> columns = database.columnsOf("rocpd_info_agent");
    if (!columns.contains("name") || !columns.contains("type"))
        return {};
    const Statement row =
        database.prepare("SELECT min(name) FROM rocpd_info_agent WHERE type = 'GPU' "
                         "HAVING min(name) = max(name)");
    return database.next(row) ? decodeText(std::string(UntrustedDatabase::textOf(row, 0))) : "";
}

} // namespace

bool isSqliteFile(std::string_view bytes)
{
    return bytes.starts_with("SQLite format 3");
}

std::optional<KernelSet> readRocprofDatabase(std::string_view bytes, const std::string &file)
{
    UntrustedDatabase database(bytes, file);
    const std::set<std::string> columns = database.columnsOf("kernels");
    if (!columns.contains("name") || !columns.contains("duration"))
        return std::nullopt;
    // The names differ between releases of ROCm.
    const auto firstOf = [&](std::initializer_list<const char *> names) {
        const auto found =
            std::ranges::find_if(names, [&](const char *name) { return columns.contains(name); });
        return found == names.end() ? "NULL" : *found;
    };
    const std::string target = targetOf(database);
    const Statement rows = database.prepare(
        fmt::format("SELECT name, duration, {}, {}, {} FROM kernels",
                    firstOf({"vgpr_count", "arch_vgpr_count"}), firstOf({"scratch_size"}),
                    firstOf({"lds_size", "lds_block_size"})));
    ProfileBuilder profile;
    for (std::size_t row = 1; database.next(rows); ++row) {
        const auto number = [&](int column) { return UntrustedDatabase::numberOf(rows, column); };
        const std::string name = decodeText(withoutDescriptor(UntrustedDatabase::textOf(rows, 0)));
        if (!profile.add(
                {name, target, number(1).value_or(-1) / 1e9, 1, number(2), number(3), number(4)}))
            throw InputError(fmt::format("{}: row {} of the view `kernels` has no name, or no "
                                         "plausible duration.",
                                         file, row));
    }
    return profile.take();
}

} // namespace benchtrail
