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
/// doubles, and optionals of those. A Blob or string_view that was read is valid only until the
/// next row.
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

/// A SQLite connection, for use on one thread. A failure throws an Error that names the file.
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

    /// Returns the first column of the first row, or nothing if there is no row or the value is
    /// NULL.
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

    /// Inserts the rows of a query, which may be running on another connection. `table` is a
    /// table's name, optionally followed by a list of columns in parentheses.
    void insertRows(std::string_view table, Query rows);
    void executeScript(const char *sql);
    std::int64_t lastInsertedId() const;
    bool isReadOnly() const;

    /// Returns a number that changes whenever another connection commits, which tells a cache that
    /// it may be out of date.
    std::int64_t foreignVersion();
    /// Overwrites `target` with a copy of this database, in one transaction of `target`.
    void copyTo(Database &target);
    /// Serialises this database into the bytes of a SQLite file.
    std::string bytes() const;
    /// Marks this database as a temporary copy of `file`. It then refuses writes, which would be
    /// lost, and its errors name `file`.
    void standInFor(const std::filesystem::path &file);
    /// Throws DatabaseError. Use it for invalid stored data that SQLite's own checks cannot detect.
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

/// A transaction that rolls back unless it is committed. A read transaction sees one consistent
/// state of the database. Nested inside another transaction it does nothing, and the outer one
/// commits or rolls back.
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

/// Sleeps briefly. Call it between the transactions of a long job, so that a process waiting for
/// the lock can take it.
void letOthersWrite();

} // namespace benchtrail
