#include "model/store/sql/Database.h"

#include "model/base/Error.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <bit>
#include <chrono>
#include <cstring>
#include <thread>

namespace benchtrail {

static_assert(std::endian::native == std::endian::little, "samples are stored little-endian");

namespace {

constexpr auto lockPoll = std::chrono::milliseconds(2);

/// The busy handler, which polls for the lock for up to a minute. SQLite's own handler backs off to
/// one attempt every 100 ms, and so would miss the gap between two batches of an import.
int waitForLock(void * /*context*/, int attempts)
{
    std::this_thread::sleep_for(lockPoll);
    return attempts * lockPoll < std::chrono::minutes(1);
}

} // namespace

void letOthersWrite()
{
    std::this_thread::sleep_for(2 * lockPoll);
}

void SqliteDeleter::operator()(sqlite3 *connection) const
{
    sqlite3_close(connection);
}

void SqliteDeleter::operator()(sqlite3_stmt *statement) const
{
    sqlite3_finalize(statement);
}

Query::Query(Database &database, std::string_view sql) : m_database(database)
{
    auto slot = database.m_prepared.find(sql);
    if (slot == database.m_prepared.end())
        slot = database.m_prepared.emplace(sql, nullptr).first;
    // The statement leaves the cache while it runs, so that the same SQL can be nested.
    m_cacheSlot = &slot->second;
    m_statement = std::move(slot->second);
    if (m_statement)
        return;
    sqlite3_stmt *statement = nullptr;
    if (sqlite3_prepare_v2(database.m_connection.get(), sql.data(), static_cast<int>(sql.size()),
                           &statement, nullptr)
        != SQLITE_OK)
        database.fail();
    m_statement.reset(statement);
}

Query::~Query()
{
    if (m_statement) {
        sqlite3_reset(m_statement.get());
        *m_cacheSlot = std::move(m_statement);
    }
}

bool Query::next()
{
    const int code = sqlite3_step(m_statement.get());
    if (code != SQLITE_ROW && code != SQLITE_DONE)
        m_database.fail();
    return code == SQLITE_ROW;
}

void Query::bindNull(int index)
{
    sqlite3_bind_null(m_statement.get(), index);
}

void Query::bindInteger(int index, std::int64_t value)
{
    sqlite3_bind_int64(m_statement.get(), index, value);
}

void Query::bindReal(int index, double value)
{
    sqlite3_bind_double(m_statement.get(), index, value);
}

void Query::bindReals(int index, std::span<const double> values)
{
    bindBlob(index, {reinterpret_cast<const char *>(values.data()), values.size_bytes()});
}

// An empty view may hold a null pointer, which SQLite would store as NULL. These two functions pass
// "" instead.
void Query::bindBlob(int index, std::string_view value)
{
    const char *bytes = value.empty() ? "" : value.data();
    if (sqlite3_bind_blob64(m_statement.get(), index, bytes, value.size(), SQLITE_TRANSIENT)
        != SQLITE_OK)
        m_database.fail();
}

void Query::bindText(int index, std::string_view value)
{
    const char *bytes = value.empty() ? "" : value.data();
    if (sqlite3_bind_text64(m_statement.get(), index, bytes, value.size(), SQLITE_TRANSIENT,
                            SQLITE_UTF8)
        != SQLITE_OK)
        m_database.fail();
}

bool Query::isNull(int column) const
{
    return sqlite3_column_type(m_statement.get(), column) == SQLITE_NULL;
}

std::int64_t Query::integer(int column) const
{
    return sqlite3_column_int64(m_statement.get(), column);
}

double Query::real(int column) const
{
    return sqlite3_column_double(m_statement.get(), column);
}

std::vector<double> Query::reals(int column) const
{
    const void *bytes = sqlite3_column_blob(m_statement.get(), column);
    const auto size = static_cast<std::size_t>(sqlite3_column_bytes(m_statement.get(), column));
    std::vector<double> values(size / sizeof(double));
    if (!values.empty())
        std::memcpy(values.data(), bytes, values.size() * sizeof(double));
    return values;
}

std::string_view Query::bytes(int column) const
{
    const auto *start = static_cast<const char *>(sqlite3_column_blob(m_statement.get(), column));
    const auto size = static_cast<std::size_t>(sqlite3_column_bytes(m_statement.get(), column));
    return {start, size};
}

// The path is made absolute so that SQLite cannot mistake it for a URI or for ":memory:".
Database::Database(const std::filesystem::path &file, IfMissing ifMissing)
    : Database(file, std::filesystem::absolute(file).c_str(),
               ifMissing == IfMissing::Create ? SQLITE_OPEN_CREATE : 0)
{
}

Database Database::inMemory()
{
    return {"a database in memory", ":memory:", SQLITE_OPEN_CREATE};
}

Database::Database(std::filesystem::path file, const char *name, int flags)
    : m_file(std::move(file))
{
    // SQLite's memory statistics take a lock for each allocation, so they are turned off.
    [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    sqlite3 *connection = nullptr;
    const int code = sqlite3_open_v2(name, &connection,
                                     flags | SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    m_connection.reset(connection);
    if (code != SQLITE_OK)
        fail();
    sqlite3_busy_handler(connection, waitForLock, nullptr);
    // Keep the default rollback journal, because WAL fails on the network file systems of GPU
    // clusters.
    executeScript(
        "PRAGMA foreign_keys = ON; PRAGMA cache_size = -32768; PRAGMA secure_delete = OFF");
}

void Database::insertRows(std::string_view table, Query rows)
{
    sqlite3_stmt *source = rows.m_statement.get();
    const int count = sqlite3_column_count(source);
    std::string sql = fmt::format("INSERT INTO {} VALUES (?", table);
    for (int column = 1; column < count; ++column)
        sql += ", ?";
    sql += ')';
    while (rows.next()) {
        Query insert(*this, sql);
        for (int column = 0; column < count; ++column)
            sqlite3_bind_value(insert.m_statement.get(), column + 1,
                               sqlite3_column_value(source, column));
        insert.next();
    }
}

void Database::executeScript(const char *sql)
{
    if (sqlite3_exec(m_connection.get(), sql, nullptr, nullptr, nullptr) != SQLITE_OK)
        fail();
}

std::int64_t Database::lastInsertedId() const
{
    return sqlite3_last_insert_rowid(m_connection.get());
}

bool Database::isReadOnly() const
{
    return sqlite3_db_readonly(m_connection.get(), "main") == 1;
}

std::int64_t Database::foreignVersion()
{
    return value<std::int64_t>("PRAGMA data_version").value_or(0);
}

void Database::copyTo(Database &target)
{
    using Backup = std::unique_ptr<sqlite3_backup, decltype(&sqlite3_backup_finish)>;
    Backup backup(
        sqlite3_backup_init(target.m_connection.get(), "main", m_connection.get(), "main"),
        sqlite3_backup_finish);
    const int code = backup ? sqlite3_backup_step(backup.get(), -1) : SQLITE_ERROR;
    backup.reset(); // finishing the backup sets the error on the target's connection
    if (code != SQLITE_DONE)
        target.fail();
}

std::string Database::bytes() const
{
    sqlite3_int64 size = 0;
    const std::unique_ptr<unsigned char, decltype(&sqlite3_free)> bytes(
        sqlite3_serialize(m_connection.get(), "main", &size, 0), sqlite3_free);
    if (!bytes)
        throw std::bad_alloc();
    return {bytes.get(), bytes.get() + size};
}

void Database::standInFor(const std::filesystem::path &file)
{
    executeScript("PRAGMA query_only = ON");
    m_file = file;
}

void Database::failAsDamaged(std::string_view cause) const
{
    throw DatabaseError(fmt::format(
        "{}: {}. It was left as it is; run `benchtrail doctor`, or name another with --db.",
        m_file.string(), cause));
}

int Database::changedRows() const
{
    return sqlite3_changes(m_connection.get());
}

void Database::fail() const
{
    const std::string cause =
        fmt::format("{}: {}", m_file.string(), sqlite3_errmsg(m_connection.get()));
    switch (sqlite3_errcode(m_connection.get())) {
    case SQLITE_NOTADB:
    case SQLITE_CORRUPT:
        failAsDamaged(sqlite3_errmsg(m_connection.get()));
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
        throw MachineError(cause + ". Another program is holding it; try again when that is done.");
    case SQLITE_FULL:
    case SQLITE_IOERR:
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
    case SQLITE_PERM:
        throw MachineError(cause + ". Check the free space and the permissions there.");
    default:
        throw DatabaseError(cause);
    }
}

Transaction::Transaction(Database &database, Mode mode)
    : m_database(database), m_isOpen(sqlite3_get_autocommit(database.m_connection.get()) != 0)
{
    if (!m_isOpen)
        return;
    // A writer takes the write lock at once, because SQLite does not wait for the lock when it
    // upgrades a read transaction.
    database.execute(mode == Mode::Write ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction()
{
    if (m_isOpen)
        sqlite3_exec(m_database.m_connection.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

void Transaction::commit()
{
    if (m_isOpen)
        m_database.execute("COMMIT");
    m_isOpen = false;
}

} // namespace benchtrail
