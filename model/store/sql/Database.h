#pragma once

#include "model/base/Error.h"
#include "model/base/Time.h"
#include "model/store/Opening.h"

#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace benchtrail {

class Database;

/// Bytes that are stored as a BLOB, where a string would be stored as text.
struct Blob
{
    std::string_view bytes;
};

struct SqliteDeleter
{
    void operator()(sqlite3 *connection) const;
    void operator()(sqlite3_stmt *statement) const;
};

/// A running query. Columns convert to integers, enumerations, doubles, strings, times, lists of
/// doubles, and optionals of those. A Blob that was read lasts until the next row.
class Query
{
public:
    Query(Database &database, std::string_view sql);
    Query(Query &&) = default;
    ~Query();

    template <typename T>
    void bind(int index, const T &value)
    {
        if constexpr (requires { value.has_value(); })
            value ? bind(index, *value) : bindNull(index);
        else if constexpr (std::is_same_v<T, Time>)
            bindInteger(index, value.unixMilliseconds);
        else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
            bindInteger(index, static_cast<std::int64_t>(value));
        else if constexpr (std::is_floating_point_v<T>)
            bindReal(index, value);
        else if constexpr (std::is_same_v<T, std::vector<double>>)
            bindReals(index, value);
        else if constexpr (std::is_same_v<T, Blob>)
            bindBlob(index, value.bytes);
        else
            bindText(index, value);
    }

    bool next();

    template <typename T>
    T get(int column) const
    {
        if constexpr (requires(T value) { value.has_value(); })
            return isNull(column) ? T() : T(get<typename T::value_type>(column));
        else if constexpr (std::is_same_v<T, Time>)
            return Time{integer(column)};
        else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
            return static_cast<T>(integer(column));
        else if constexpr (std::is_floating_point_v<T>)
            return real(column);
        else if constexpr (std::is_same_v<T, std::vector<double>>)
            return reals(column);
        else if constexpr (std::is_same_v<T, Blob>)
            return Blob{bytes(column)};
        else
            return T(bytes(column));
    }

    /// Fills the fields from the first columns, in order.
    template <typename... Fields>
    void into(Fields &...fields) const
    {
        int column = 0;
        ((fields = get<Fields>(column++)), ...);
    }

private:
    void bindNull(int index);
    void bindInteger(int index, std::int64_t value);
    void bindReal(int index, double value);
    void bindReals(int index, std::span<const double> values);
    void bindBlob(int index, std::string_view value);
    void bindText(int index, std::string_view value);
    bool isNull(int column) const;
    std::int64_t integer(int column) const;
    double real(int column) const;
    std::vector<double> reals(int column) const;
    std::string_view bytes(int column) const;

    using Handle = std::unique_ptr<sqlite3_stmt, SqliteDeleter>;
    Database &m_database;
    Handle *m_cacheSlot;
    Handle m_statement;

    friend class Database;
};

/// One connection, for one thread. Failures are thrown as Error, with the file's name.
class Database
{
public:
    Database(const std::filesystem::path &file, IfMissing ifMissing);

    static Database inMemory();

    const std::filesystem::path &file() const { return m_file; }

    template <typename... Arguments>
    Query query(std::string_view sql, const Arguments &...arguments)
    {
        Query running(*this, sql);
        [[maybe_unused]] int index = 1;
        (running.bind(index++, arguments), ...);
        return running;
    }

    /// Returns the number of rows changed.
    template <typename... Arguments>
    int execute(std::string_view sql, const Arguments &...arguments)
    {
        query(sql, arguments...).next();
        return changedRows();
    }

    /// The first column of the first row; nothing if there is no row or it is NULL.
    template <typename T, typename... Arguments>
    std::optional<T> value(std::string_view sql, const Arguments &...arguments)
    {
        Query running = query(sql, arguments...);
        return running.next() ? running.get<std::optional<T>>(0) : std::nullopt;
    }

    /// The first column of every row.
    template <typename T, typename... Arguments>
    std::vector<T> column(std::string_view sql, const Arguments &...arguments)
    {
        std::vector<T> values;
        for (Query running = query(sql, arguments...); running.next();)
            values.push_back(running.get<T>(0));
        return values;
    }

    /// Inserts the rows of a query, which may be another connection's. The table may be followed by
    /// a list of its columns.
    void insertRows(std::string_view table, Query rows);
    void executeScript(const char *sql);
    std::int64_t lastInsertedId() const;
    bool isReadOnly() const;

    /// Changes whenever another connection has committed.
    std::int64_t foreignVersion();
    /// Replaces all of another database with this one, in one transaction of the other.
    void copyTo(Database &target);
    /// The contents of a file that holds this database.
    std::string bytes() const;
    /// Makes this copy of another file refuse writes, which would be lost, and bear that one's
    /// name.
    void standInFor(const std::filesystem::path &file);
    /// For stored bytes that make no sense, which SQLite's own checks cannot see.
    [[noreturn]] void failAsDamaged(std::string_view cause) const;

private:
    Database(std::filesystem::path file, const char *name, int flags);
    int changedRows() const;
    [[noreturn]] void fail() const;

    std::filesystem::path m_file;
    std::unique_ptr<sqlite3, SqliteDeleter> m_connection;
    std::map<std::string, Query::Handle, std::less<>> m_prepared;

    friend class Query;
    friend class Transaction;
};

/// Rolls back unless committed. A reading one sees one state of the database throughout. Inside
/// another transaction it does nothing, and the outer one decides.
class Transaction
{
public:
    enum class Mode { Read, Write };

    explicit Transaction(Database &database, Mode mode = Mode::Write);
    Transaction(const Transaction &) = delete;
    Transaction &operator=(const Transaction &) = delete;
    ~Transaction();

    void commit();

private:
    Database &m_database;
    bool m_isOpen;
};

/// Between the transactions of long work, so that whoever waits for the lock gets a turn.
void letOthersWrite();

} // namespace benchtrail
