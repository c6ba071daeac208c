#include "model/base/Files.h"
#include "model/base/Text.h"
#include "tests/support/Answers.h"
#include "tests/support/Commands.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

#include <QJsonArray>
#include <filesystem>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

namespace fs = std::filesystem;

/// Copies in a project whose database the first release wrote from the files of v1 and v2. The
/// files of v3 are not imported yet.
void restore()
{
    fs::copy(sourceFolder() / "tests/released/misread", ".", fs::copy_options::recursive);
    fs::create_directory(".benchtrail");
    fs::rename("results.db", databaseFile);
}

QJsonValue importRun(const Sandbox &sandbox, const std::string &commit)
{
    return sandbox.json({"import", commit, "--commit", commit, "--date",
                         "2026-01-0" + commit.substr(1)})["runs_added"];
}

/// Lists the series measured at v3 that lack a whole history, which is three points of one sample
/// each. It leaves out the counter `tiles`: the first release read it as part of a benchmark's
/// name, so it has no history.
std::string brokenHistories(const Sandbox &sandbox)
{
    return runSql(sandbox.path() / databaseFile, R"sql(
        SELECT benchmark, metric FROM points WHERE metric != 'tiles' GROUP BY benchmark, metric, machine
        HAVING max(commit_name) = 'v3' AND (count(*) != 3 OR sum(samples) != 3))sql");
}

} // namespace

/// The first release misread some files and stored their series under other names. Those histories
/// must stay joined now that the files are read correctly.
class FormerReadingsTest : public QObject
{
    Q_OBJECT

private slots:
    void aNewRunJoinsTheHistoryThatHadAnotherName()
    {
        const Sandbox sandbox;
        restore();
        QCOMPARE(importRun(sandbox, "v3"), 7);
        // The first release pooled these two series. Only importing their files again separates
        // them.
        QCOMPARE(brokenHistories(sandbox),
                 "attention/dropout=0|latency\nattention/dropout=0.5|latency\n");
        QCOMPARE(sandbox.exported("value", "video"), "0.011 0.012 0.013");
        QCOMPARE(sandbox.exported("value", "net/*batch_size=8"), "0.011 0.012 0.013 1.5 1.5 1.5");
    }

    void aFileIsComparedWithTheHistoryThatHadAnotherName()
    {
        const Sandbox sandbox;
        restore();
        fs::remove("v3/dropout.csv");
        const QJsonValue rows = comparedRows(sandbox, {"v2", "./v3"});
        VERIFY_CONTAINS(fields(rows, "verdict"), "regression");
        for (const QJsonValue row : rows.toArray())
            QVERIFY2((row["verdict"] != "new" && row["verdict"] != "missing")
                         || row["benchmark"] == "attention" || row["metric"] == "tiles",
                     qPrintable(row["benchmark"].toString() + " " + row["metric"].toString()));
    }

    void anOldFileAddsNoDuplicateAndIsReadAnew()
    {
        const Sandbox sandbox;
        restore();
        sandbox.json({"series"});
        const std::string ids = runSql(databaseFile, "SELECT id, uid FROM runs");
        for (const char *commit : {"v1", "v2", "v1"})
            QCOMPARE(importRun(sandbox, commit), 0);
        QCOMPARE(runSql(databaseFile, "SELECT id, uid FROM runs"), ids);
        QCOMPARE(sandbox.exported("benchmark", "*hash*"), "");
        QCOMPARE(sandbox.exported("value", "attention/*"), "0.011 0.012 0.05 0.05");
        importRun(sandbox, "v3");
        QCOMPARE(brokenHistories(sandbox), "");
    }

    void whatTheFirstReleasePublishedJoinsToo()
    {
        const Sandbox sandbox;
        restore();
        fs::remove(databaseFile);
        importRun(sandbox, "v2");
        importRun(sandbox, "v3");
        QCOMPARE(sandbox.json({"import", "published.bundle", "--ref", "results"})["runs_added"], 7);
        QCOMPARE(brokenHistories(sandbox),
                 "attention/dropout=0|latency\nattention/dropout=0.5|latency\n");
    }
};

REGISTER_TEST(FormerReadingsTest);
#include "FormerReadingsTest.moc"
