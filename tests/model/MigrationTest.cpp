#include "model/base/Files.h"
#include "model/base/Progress.h"
#include "model/base/Text.h"
#include "model/config/Project.h"
#include "model/store/Store.h"
#include "tests/support/Answers.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

#include <QCryptographicHash>
#include <QRegularExpression>
#include <csignal>
#include <random>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

namespace fs = std::filesystem;

constexpr const char *backupFile = "results.db-format-1";

void restore(const std::string &folder)
{
    fs::remove(backupFile);
    fs::copy(sourceFolder() / "tests/released" / folder, ".",
             fs::copy_options::recursive | fs::copy_options::overwrite_existing);
}

void restoreEveryFormat()
{
    restore("1"); // for its config and goldens
    restore("every-format");
}

void openStore(Progress &progress)
{
    const Store store(findProject(".", {"results.db"}), IfMissing::Fail, progress);
}

/// Migrates in a child process whose files may not exceed `mostBytes`, and returns its id. The
/// child exits with 3 on a MachineError.
pid_t migrateInChild(rlim_t mostBytes = RLIM_INFINITY)
{
    const pid_t child = fork();
    if (child != 0)
        return child;
    const rlimit limit{mostBytes, mostBytes};
    setrlimit(RLIMIT_FSIZE, &limit);
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    try {
        Progress progress;
        openStore(progress);
    } catch (const MachineError &) {
        _exit(3);
    } catch (...) {
        _exit(2);
    }
    _exit(0);
}

int exitCodeOf(pid_t child)
{
    int status = 0;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/// The JSON without the fields that format 2 added.
std::string withoutAddedFields(const std::string &json)
{
    static const QRegularExpression added(
        ", \"(family|name_fit|cause)\": \"([^\"\\\\]|\\\\.)*\"|, \"(parameters|variant)\": "
        "\\{[^}]*\\}"
        "|, \"(former_reading|moved_with_golden|no_longer_measured|dip|minor|suspicious|unstable"
        "|likely_commit|changes)\": (true|false|null|\\[\\])");
    return QString::fromStdString(json).remove(added).toStdString();
}

std::string stateOf(const fs::path &file)
{
    return std::string(trimmed(runSql(file, "SELECT integrity_check || ' ' || user_version FROM "
                                            "pragma_integrity_check, pragma_user_version")));
}

} // namespace

class MigrationTest : public QObject
{
    Q_OBJECT
private slots:
    void whatEachReleaseStoredOpensWhole()
    {
        for (int format = 1; format <= storeFormat; ++format) {
            const Sandbox sandbox;
            restore(std::to_string(format));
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
            QCOMPARE(runSql("results.db", "SELECT value FROM points WHERE commit_name = 'c12' AND "
                                          "metric = 'dispatches'"),
                     "120\n");
        }
    }

    void kernelsOfFormatTwoStay()
    {
        const Sandbox sandbox;
        restore("2");
        sandbox.json({"import", "published.bundle", "--ref", "results", "--db", "team.db"});
        for (const char *database : {"results.db", "team.db"})
            QCOMPARE(fields(sandbox.json({"kernels", "c7", "--db", database}).value("kernels"),
                            "scratch"),
                     "0 272");
    }

    void everyAnswerOfTheReleaseStays()
    {
        const Sandbox sandbox;
        restoreEveryFormat();
        const char *points = "SELECT * FROM points ORDER BY 1, 2, 3, 4, 5";
        const char *runs = "SELECT id, uid, fingerprint FROM runs ORDER BY id";
        const std::string before = runSql("results.db", points) + runSql("results.db", runs);
        QCOMPARE(sandbox.run({"export", "--db", "results.db"}).out, readFile("export.csv"));
        QCOMPARE(stateOf("results.db"), "ok 2");
        QCOMPARE(runSql("results.db", points) + runSql("results.db", runs), before);
        const auto answerOf = [&](const char *command) {
            return withoutAddedFields(sandbox.run({command, "--json", "--db", "results.db"}).out);
        };
        QCOMPARE(answerOf("series"), readFile("series.json"));
        const QJsonObject found = Outcome{.out = answerOf("findings")}.json();
        const QJsonObject released = Outcome{.out = readFile("findings.json")}.json();
        QCOMPARE(found["findings"], released["findings"]);
        // The same incidents, in whatever order the agenda ranks them.
        const QJsonArray incidents = found["incidents"].toArray();
        QCOMPARE(incidents.size(), released["incidents"].toArray().size());
        QVERIFY(!incidents.empty());
        for (const auto &incident : incidents)
            QVERIFY(released["incidents"].toArray().contains(incident));
    }

    /// A published run holds every sample, tag, retry and job baseline, so its hash covers them.
    void itPublishesTheSameFilesAsTheRelease()
    {
        const Sandbox sandbox;
        restoreEveryFormat();
        runGit({"init", "--quiet", "--bare", "published.git"});
        sandbox.json({"publish", "published.git", "--ref", "results", "--db", "results.db"});
        const Repository published("published.git");
        const std::string listing = readFile("published.txt");
        const std::string tip = published.resolve("results").value();
        std::size_t count = 0;
        for (const char *folder : {"runs", "decisions"}) {
            for (const GitFile &file :
                 published.filesIn(published.entry(tip, folder).value().hash, "")) {
                const std::string text = withoutAddedFields(published.blob(file.blob).value());
                const std::string object = "blob " + std::to_string(text.size()) + '\0' + text;
                VERIFY_CONTAINS(listing, QCryptographicHash::hash(object, QCryptographicHash::Sha1)
                                             .toHex()
                                             .toStdString());
                ++count;
            }
        }
        QCOMPARE(count, 27U);
    }

    void theCopyThatIsKeptStaysAsItWas()
    {
        const Sandbox sandbox;
        restoreEveryFormat();
        constexpr fs::perms ownerOnly = fs::perms::owner_read | fs::perms::owner_write;
        fs::permissions("results.db", ownerOnly);
        for (const char *database : {"results.db", "results.db-format-1"})
            sandbox.json({"series", "--db", database});
        QCOMPARE(stateOf("results.db-format-1"), "ok 1");
        QCOMPARE(fs::status("results.db-format-1").permissions(), ownerOnly);
        QVERIFY(fs::exists("results.db-sources"));
    }

    void whatWasForgottenStaysForgotten()
    {
        const Sandbox sandbox;
        restoreEveryFormat();
        sandbox.write("out/base.csv",
                      "commit,date,benchmark,value,unit\nwrong,2026-01-14,clip,6,ms\n");
        sandbox.write("benchtrail.toml", "[[results]]\npath = \"out\"\n");
        QCOMPARE(sandbox.json({"sync", "--db", "results.db"})["runs_added"], 0);
        QCOMPARE(sandbox.json({"import", "out", "--db", "results.db"})["runs_added"], 1);
    }

    void doctorAndDryRunLeaveTheFileAsItIs()
    {
        const Sandbox sandbox;
        restoreEveryFormat();
        const std::string before = readFile("results.db");
        VERIFY_CONTAINS(sandbox.run({"doctor", "--db", "results.db"}).out,
                        "format 1, sound: 26 runs");
        QCOMPARE(sandbox.json(
                     {"import", "results.csv", "--dry-run", "--db", "results.db"})["runs_known"],
                 12);
        QVERIFY(readFile("results.db") == before);
        QVERIFY(!fs::exists(backupFile));

        runSql("results.db", "DELETE FROM series WHERE benchmark = 'clip'");
        VERIFY_CONTAINS(sandbox.run({"doctor", "--db", "results.db"}).out,
                        "results whose series or run is missing");
    }

    void itReportsProgressAndCanBeStopped()
    {
        struct Stopper : Progress
        {
            std::size_t seen = 0;
            bool isCancelled() override { return seen == 10; }
            void show(std::string_view phase, std::size_t done, std::size_t total) override
            {
                if (phase == "Upgrading the database" && total == 26)
                    seen = done;
            }
        } stopper;
        const Sandbox sandbox;
        restoreEveryFormat();
        const std::string before = readFile("results.db");
        VERIFY_CONTAINS(errorOf([&] { openStore(stopper); }), "Stopped");
        QVERIFY(readFile("results.db") == before);
        QVERIFY(!fs::exists("results.db-format-2.part"));
    }

    void aFullDiskAtAnyMomentLosesNothing()
    {
        const Sandbox sandbox;
        std::set<int> exitCodes;
        for (rlim_t bytes = 4096; bytes < 600'000; bytes += bytes / 3) {
            restoreEveryFormat();
            const int exitCode = exitCodeOf(migrateInChild(bytes));
            exitCodes.insert(exitCode);
            QCOMPARE(stateOf("results.db"), exitCode == 0 ? "ok 2" : "ok 1");
            QVERIFY(!fs::exists("results.db-format-2.part"));
            QCOMPARE(sandbox.run({"export", "--db", "results.db"}).out, readFile("export.csv"));
        }
        QVERIFY(exitCodes == std::set({0, 3}));
    }

    void twoAtOnceTakeTurns()
    {
        const Sandbox sandbox;
        restoreEveryFormat();
        for (const pid_t child : {migrateInChild(), migrateInChild(), migrateInChild()})
            QCOMPARE(exitCodeOf(child), 0);
        QCOMPARE(stateOf(backupFile), "ok 1");
        QCOMPARE(sandbox.run({"export", "--db", "results.db"}).out, readFile("export.csv"));
    }

    void aKillAtAnyMomentLeavesOneFormatWholeAndABackup()
    {
        const Sandbox sandbox;
        restoreEveryFormat();
        const auto start = std::chrono::steady_clock::now();
        QCOMPARE(exitCodeOf(migrateInChild()), 0);
        const auto duration = std::chrono::steady_clock::now() - start;

        std::mt19937 dice(1);
        for (int round = 0; round < 40; ++round) {
            restoreEveryFormat();
            const pid_t child = migrateInChild();
            QVERIFY(child > 0);
            std::this_thread::sleep_for(duration * (dice() % 120) / 100);
            kill(child, SIGKILL);
            exitCodeOf(child);
            VERIFY_CONTAINS("ok 1, ok 2", stateOf("results.db"));

            QCOMPARE(sandbox.run({"export", "--db", "results.db"}).out, readFile("export.csv"));
            QCOMPARE(stateOf("results.db"), "ok 2");
            QCOMPARE(stateOf(backupFile), "ok 1");
        }
        QCOMPARE(sandbox.run({"export", "--db", backupFile}).out, readFile("export.csv"));
    }
};

REGISTER_TEST(MigrationTest);
#include "MigrationTest.moc"
