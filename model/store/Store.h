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

/// A project's database, open for one thread. The headers beside this one read and write it.
class Store
{
public:
    /// Migrates a file of an earlier release. Refuses, and leaves untouched, a file of another
    /// program or of a newer release.
    Store(const Project &project, IfMissing ifMissing, Progress &progress);
    Store(const Project &project, IfMissing ifMissing);
    /// For looking only: a file of an earlier release stays as it is, and a copy is migrated.
    static Store withoutMigrating(const Project &project, Progress &progress);
    Store(Store &&) noexcept;
    Store &operator=(Store &&) noexcept;
    ~Store();

    /// The folder that moves with the database. It is empty if the file was named with --db.
    const std::filesystem::path &home() const { return m_home; }

    /// Brings all that is derived up to date with the facts and the rules. It writes nothing when
    /// that is so already, and after an interruption it goes on where it stopped.
    void refresh(const Rules &rules, Progress &progress);

    /// While it lasts, all reads see one state of the store.
    class Reading
    {
    public:
        explicit Reading(Store &store);
        ~Reading();

    private:
        std::unique_ptr<Transaction> m_transaction;
    };

    /// All that is written while it lasts is stored by commit(), or not at all.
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

/// Writes a new file with all that the project's database holds, in whatever format that has.
void copyStore(const Project &project, const std::filesystem::path &copy);

} // namespace benchtrail
