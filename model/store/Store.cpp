#include "model/store/Store.h"

#include "model/base/Files.h"
#include "model/config/Project.h"
#include "model/store/Rescue.h"
#include "model/store/derived/Refresh.h"
#include "model/store/migration/Migration.h"
#include "model/store/sql/Schema.h"

#include <fmt/core.h>
#include <unistd.h>

namespace benchtrail {
namespace {

namespace fs = std::filesystem;

constexpr const char *ownFolder = ".benchtrail";

void createFolderOf(const fs::path &file)
{
    const fs::path folder = fs::absolute(file).parent_path();
    std::error_code error;
    const bool isNew = fs::create_directories(folder, error);
    if (error)
        throw MachineError(
            fmt::format("{}: cannot be created: {}", folder.string(), error.message()));
    if (isNew && folder.filename() == ownFolder)
        writeFile(folder / ".gitignore", "*\n");
}

fs::path homeOf(const fs::path &file)
{
    const fs::path folder = fs::weakly_canonical(fs::absolute(file).parent_path());
    return folder.filename() == ownFolder ? folder.parent_path() : fs::path();
}

Progress &noProgress()
{
    static Progress silent;
    return silent;
}

} // namespace

Store::Store(const Project &project, IfMissing ifMissing, Progress &progress)
{
    connect(project, ifMissing);
    if (isBlank(*m_database))
        createSchema(*m_database);
    if (checkedFormatOf(*m_database) == storeFormat)
        return;
    // A file that cannot be written is read through a migrated copy. So is the backup that an
    // upgrade left, which must stay readable by earlier releases.
    const fs::path file = fs::absolute(project.databaseFile);
    if (m_database->isReadOnly() || access(file.parent_path().c_str(), W_OK) != 0
        || file.string().ends_with("-format-1")) {
        readMigratedCopy(project, progress);
        return;
    }
    migrate(project.databaseFile, m_home, project.config.rules, progress);
    keepRescueCopy(*this);
}

Store::Store(const Project &project, IfMissing ifMissing) : Store(project, ifMissing, noProgress())
{
}

Store Store::withoutMigrating(const Project &project, Progress &progress)
{
    Store store;
    store.connect(project, IfMissing::Fail);
    if (isBlank(*store.m_database) || checkedFormatOf(*store.m_database) < storeFormat)
        store.readMigratedCopy(project, progress);
    return store;
}

Store::Store(Store &&) noexcept = default;
Store &Store::operator=(Store &&) noexcept = default;
Store::~Store() = default;

void Store::connect(const Project &project, IfMissing ifMissing)
{
    const fs::path &file = project.databaseFile;
    const bool existed = fs::exists(file);
    if (ifMissing == IfMissing::Create) {
        createFolderOf(file);
    } else if (!existed) {
        throw InputError(fmt::format("{}: there is no database yet. Run `benchtrail import PATH` "
                                     "first, or name one with --db.",
                                     file.string()));
    }
    m_home = homeOf(file);
    // Look for rescue copies before reading the database. Another process writes them only after it
    // has filled the database, so a newly created file is never mistaken for an emptied one.
    const bool wasInUse = existed && hasRescueCopies(file);
    m_database = std::make_unique<Database>(file, ifMissing);
    if (wasInUse && isBlank(*m_database))
        m_database->failAsDamaged("the database is empty, though it has held results");
}

void Store::readMigratedCopy(const Project &project, Progress &progress)
{
    m_scratch = std::make_unique<ScratchFolder>();
    auto copy = std::make_unique<Database>(m_scratch->path() / "results.db", IfMissing::Create);
    if (isBlank(*m_database))
        createSchema(*copy);
    else
        convert(*m_database, *copy, m_home, project.config.rules, progress);
    copy->standInFor(project.databaseFile);
    m_database = std::move(copy);
}

void Store::refresh(const Rules &rules, Progress &progress)
{
    benchtrail::refresh(*m_database, rules, progress);
}

Store::Reading::Reading(Store &store)
    : m_transaction(std::make_unique<Transaction>(*store.m_database, Transaction::Mode::Read))
{
}

Store::Reading::~Reading() = default;

Store::Writing::Writing(Store &store)
    : m_transaction(std::make_unique<Transaction>(*store.m_database))
{
}

Store::Writing::~Writing() = default;

void Store::Writing::commit()
{
    m_transaction->commit();
}

void copyStore(const Project &project, const fs::path &copy)
{
    Database database(project.databaseFile, IfMissing::Fail);
    if (isBlank(database))
        return;
    checkedFormatOf(database);
    database.execute("VACUUM INTO ?", fs::absolute(copy).string());
}

} // namespace benchtrail
