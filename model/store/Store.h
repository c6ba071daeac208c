#pragma once

#include "model/store/Opening.h"

#include <filesystem>
#include <memory>

namespace benchtrail {

class Database;
class Progress;
class ScratchFolder;
class Transaction;
struct Project;
struct Rules;

/// A project's database, open for use on one thread. The other headers in this folder declare the
/// functions that read and write it.
class Store
{
public:
    /// Migrates a file of an earlier release. Refuses, and leaves untouched, a file of another
    /// program or of a newer release.
    Store(const Project &project, IfMissing ifMissing, Progress &progress);
    Store(const Project &project, IfMissing ifMissing);
    /// Opens the store for reading only. A file from an earlier release is left unchanged, and a
    /// temporary copy of it is migrated instead.
    static Store withoutMigrating(const Project &project, Progress &progress);
    Store(Store &&) noexcept;
    Store &operator=(Store &&) noexcept;
    ~Store();

    /// The project's folder, which contains .benchtrail/. Empty if the database is not in a folder
    /// of that name, as is usual with --db.
    const std::filesystem::path &home() const { return m_home; }

    /// Brings the derived tables up to date with the facts and the rules. It writes nothing if they
    /// are up to date already, and after an interruption it resumes where it stopped.
    void refresh(const Rules &rules, Progress &progress);

    /// A read transaction: while this object exists, all reads see one state of the store.
    class Reading
    {
    public:
        explicit Reading(Store &store);
        ~Reading();

    private:
        std::unique_ptr<Transaction> m_transaction;
    };

    /// A write transaction: what is written while this object exists is stored by commit(), or not
    /// at all.
    class Writing
    {
    public:
        explicit Writing(Store &store);
        ~Writing();
        void commit();

    private:
        std::unique_ptr<Transaction> m_transaction;
    };

private:
    Store() = default;
    void connect(const Project &project, IfMissing ifMissing);
    void readMigratedCopy(const Project &project, Progress &progress);

    /// Only the store's own files may include the header that defines a Database.
    friend Database &databaseOf(Store &store) { return *store.m_database; }

    std::filesystem::path m_home;
    std::unique_ptr<ScratchFolder> m_scratch;
    std::unique_ptr<Database> m_database;
};

/// Copies the project's database to a new file, without migrating it.
void copyStore(const Project &project, const std::filesystem::path &copy);

} // namespace benchtrail
