#include "model/store/Migration.h"
#include "model/base/Files.h"
#include "model/store/Database.h"
#include "model/store/Schema.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

#include <array>
#include <csignal>
#include <random>
#include <thread>

#include <sys/wait.h>
#include <unistd.h>

using namespace benchtrail;
using namespace benchtrail::test;
namespace fs = std::filesystem;

namespace {

/// Made up, to lead from format 1 to a format 3 that no release has.
constexpr std::array<const char *, 2> steps = {
    "ALTER TABLE runs ADD COLUMN extra INTEGER DEFAULT 1",
    "UPDATE runs SET extra = extra + 1; CREATE TABLE copied AS SELECT * FROM results"};

void restoreRelease(int format)
{
    fs::remove_all(".benchtrail");
    fs::copy(sourceFolder() / fmt::format("tests/released/{}", format), ".",
             fs::copy_options::recursive | fs::copy_options::overwrite_existing);
}

void migrateByTheSteps()
{
    Database database("results.db", Database::IfMissing::Fail);
    migrate(database, steps);
}

std::string stateOf(const fs::path &file)
{
    Database database(file, Database::IfMissing::Fail);
    return fmt::format(
        "{} {} {}", database.value<std::string>("PRAGMA integrity_check").value(),
        formatOf(database),
        database.value<int>("SELECT count(*) FROM sqlite_master WHERE name = 'copied'").value());
}

} // namespace

class MigrationTest : public QObject
{
    Q_OBJECT

private slots:
    void whatEachReleaseStoredOpensWhole()
    {
        for (int format = 1; format <= schemaVersion; ++format) {
            const Sandbox sandbox;
            restoreRelease(format);
            for (const std::string database : {"results.db", "published.db"}) {
                if (database == "published.db")
                    sandbox.json(
                        {"import", "published.bundle", "--ref", "results", "--db", database});
                QCOMPARE(sandbox.run({"export", "--db", database}).out, readFile("export.csv"));
                QCOMPARE(
                    fields(sandbox.json({"triage", "log", "--db", database})["decisions"], "note"),
                    "intended");
                QCOMPARE(sandbox.run({"compare", "c12", "--fail-on", "golden", "--db", database})
                             .exitCode,
                         1);
                // Runs keep their identity too.
                QCOMPARE(sandbox.json({"import", "results.csv", "--db", database})["runs_added"],
                         0);
            }
            QCOMPARE(Database("results.db", Database::IfMissing::Fail)
                         .value<double>("SELECT value FROM points WHERE commit_name = 'c12' AND "
                                        "metric = 'dispatches'"),
                     120);
        }
    }

    void aStepThatFailsChangesNothing()
    {
        const Sandbox sandbox;
        restoreRelease(1);
        Database database("results.db", Database::IfMissing::Fail);
        VERIFY_CONTAINS(errorOf([&] {
                            migrate(database, std::array{steps[0], steps[1], "DROP TABLE absent"});
                        }),
                        "absent");
        QCOMPARE(stateOf("results.db"), "ok 1 0");
    }

    void aKillAtAnyMomentLeavesOneFormatWholeAndABackup()
    {
        const Sandbox sandbox;
        restoreRelease(1);
        const auto start = std::chrono::steady_clock::now();
        migrateByTheSteps();
        const auto duration = 2 * (std::chrono::steady_clock::now() - start);

        std::mt19937 dice(1);
        for (int round = 0; round < 50; ++round) {
            restoreRelease(1);
            fs::remove(backupOf("results.db", 1));
            const pid_t child = fork();
            if (child == 0) {
                migrateByTheSteps();
                _exit(0);
            }
            QVERIFY(child > 0);
            std::this_thread::sleep_for(duration * (dice() % 100) / 100);
            kill(child, SIGKILL);
            waitpid(child, nullptr, 0);
            VERIFY_CONTAINS("ok 1 0, ok 3 1", stateOf("results.db"));

            migrateByTheSteps();
            QCOMPARE(stateOf("results.db"), "ok 3 1");
            QCOMPARE(Database("results.db", Database::IfMissing::Fail)
                         .value<int>("SELECT max(extra) FROM runs"),
                     2);
            QCOMPARE(stateOf(backupOf("results.db", 1)), "ok 1 0");
        }
        QCOMPARE(sandbox.run({"export", "--db", backupOf("results.db", 1)}).out,
                 readFile("export.csv"));
    }
};

REGISTER_TEST(MigrationTest);
#include "MigrationTest.moc"
