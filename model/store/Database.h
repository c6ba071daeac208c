#pragma once

#include "model/base/Error.h"
#include "model/base/Time.h"

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace benchtrail {

class Database;

/// The database is damaged or foreign. Unlike a bad result file, this ends whatever is under way.
class DatabaseError : public Error
{
public:
    using Error::Error;
};

struct SqliteDeleter
{
    void operator()(sqlite3 *connection) const;
    void operator()(sqlite3_stmt *statement) const;
};

/// A running query. Columns convert to integers, enumerations, doubles, strings, times, lists of
/// doubles, and optionals of those.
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
        else
            bindText(index, value);
    }

    /// From an index on, which is moved past them.
    template <typename... Values>
    void bindFrom(int &index, const Values &...values)
    {
        (bind(index++, values), ...);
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
        else
            return text(column);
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
    void bindText(int index, std::string_view value);
    bool isNull(int column) const;
    std::int64_t integer(int column) const;
    double real(int column) const;
    std::vector<double> reals(int column) const;
    std::string text(int column) const;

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
    enum class IfMissing { Create, Fail };

    /// Use openDatabase(), which also checks the schema.
    Database(const std::filesystem::path &file, IfMissing ifMissing);

    const std::filesystem::path &file() const { return m_file; }

    template <typename... Arguments>
    Query query(std::string_view sql, const Arguments &...arguments)
    {
        Query running(*this, sql);
        int index = 1;
        running.bindFrom(index, arguments...);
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

    /// Binds the values of one row with Query::bindFrom().
    using RowBinder = std::function<void(Query &query, int &index, std::size_t row)>;
    /// Many rows in each statement, which is a third faster than one by one.
    void insertRows(std::string_view table, std::size_t columnCount, std::size_t rowCount,
                    const RowBinder &bindRow);

    void executeScript(const char *sql);
    std::int64_t lastInsertedId() const;

private:
    int changedRows() const;
    [[noreturn]] void fail() const;

    std::filesystem::path m_file;
    std::unique_ptr<sqlite3, SqliteDeleter> m_connection;
    std::map<std::string, Query::Handle, std::less<>> m_prepared;

    friend class Query;
    friend class Transaction;
};

/// Rolls back unless committed. A reading one sees one state of the database throughout.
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
    bool m_isOpen = true;
};

/// Between the transactions of long work, so that whoever waits for the lock gets a turn.
void letOthersWrite();

} // namespace benchtrail
