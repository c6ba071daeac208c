#include "tests/support/Answers.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;
namespace fs = std::filesystem;

namespace {

constexpr const char *namedFolder = "[[results]]\npath = \"out\"\n";
constexpr const char *knownCsv = "commit,benchmark,value,unit\nv1,clip,1,ms\n";
constexpr const char *unknownJson = R"({"built": "v1", "rows": [{"id": "unet", "took": 5}]})";

std::string formatOfUnknownJson(const char *unit)
{
    return fmt::format("[[formats]]\nname = 'ours'\nresults = 'rows'\ncommit = '{{built}}'\n"
                       "benchmark = '{{id}}'\nvalue = 'took'\nunit = '{}'\n",
                       unit);
}

/// Imports each version of `out/r.csv` in one of three ways: as a file, by syncing its folder, or
/// from a branch.
class Delivery
{
public:
    explicit Delivery(const QString &way) : m_way(way), m_results("results.git")
    {
        if (way == "folder")
            sandbox.write("benchtrail.toml", namedFolder);
    }

    void deliver(const std::string &date, int seconds)
    {
        const std::string csv =
            fmt::format("commit,date,benchmark,value,unit\nv1,{},unet,{},s\n", date, seconds);
        sandbox.write("out/r.csv", csv);
        m_results.commit("data", "Update", {{"out/r.csv", csv}});
        sandbox.json(command());
    }

    std::vector<std::string> command() const
    {
        if (m_way == "branch")
            return {"import", "results.git", "--ref", "data"};
        if (m_way == "folder")
            return {"sync"};
        return {"import", "out/r.csv"};
    }

    Sandbox sandbox;

private:
    QString m_way;
    ScratchRepository m_results;
};

void addWays()
{
    QTest::addColumn<QString>("way");
    for (const char *way : {"file", "folder", "branch"})
        QTest::newRow(way) << way;
}

} // namespace

/// Files that are read again, because their contents or the settings for reading them changed.
class RereadingTest : public QObject
{
    Q_OBJECT

private slots:
    void aCorrectionReplacesAndARerunPools_data() { addWays(); }

    void aCorrectionReplacesAndARerunPools()
    {
        QFETCH(QString, way);
        Delivery delivery(way);
        const Sandbox &sandbox = delivery.sandbox;
        delivery.deliver("2024-03-01T10:00:00Z", 1000);
        delivery.deliver("2024-03-01T10:00:00Z", 10);
        QCOMPARE(sandbox.exported("value"), "10");
        QCOMPARE(sandbox.exported("samples"), "1");
        QCOMPARE(storedAnswers(sandbox), freshAnswers(sandbox, delivery.command()));
        delivery.deliver("2024-03-01T11:00:00Z", 12);
        QCOMPARE(sandbox.exported("value"), "11");
        QCOMPARE(sandbox.exported("samples"), "2");
    }

    void aCorrectionCanBeTakenBack_data() { addWays(); }

    void aCorrectionCanBeTakenBack()
    {
        QFETCH(QString, way);
        Delivery delivery(way);
        for (const int seconds : {10, 1000, 10})
            delivery.deliver("2024-03-01T10:00:00Z", seconds);
        QCOMPARE(delivery.sandbox.exported("value"), "10");
        QCOMPARE(delivery.sandbox.exported("samples"), "1");
    }

    void aVersionWithNoStatedTimeIsARerun_data() { addWays(); }

    void aVersionWithNoStatedTimeIsARerun()
    {
        QFETCH(QString, way);
        Delivery delivery(way);
        delivery.deliver("", 8);
        delivery.deliver("", 12);
        QCOMPARE(delivery.sandbox.exported("value"), "10");
        QCOMPARE(delivery.sandbox.exported("samples"), "2");
    }

    void mostRunsDecideTheDirection()
    {
        Sandbox sandbox;
        const auto betterAfter = [&](const std::string &rows) {
            sandbox.importCsv("commit,benchmark,metric,value,better\n" + rows);
            return fields(sandbox.json({"series"}).value("series"), "better");
        };
        QCOMPARE(betterAfter("v1,a,score,1,lower\n"), "lower");
        QCOMPARE(betterAfter("v2,a,score,2,higher\nv3,a,score,3,higher\n"), "higher");
        QCOMPARE(betterAfter("v4,a,score,4,lower\nv5,a,score,5,lower\n"), "lower");
    }

    void aNewFormatReadsWhatAFolderPassedOver()
    {
        const Sandbox sandbox;
        sandbox.write("out/known.csv", knownCsv);
        sandbox.write("out/unknown.json", unknownJson);
        QCOMPARE(sandbox.json({"import", "out"}).value("files_skipped").toInt(), 1);
        sandbox.write("benchtrail.toml", formatOfUnknownJson("ms"));
        sandbox.json({"sync"});
        QCOMPARE(sandbox.exported("benchmark"), "clip unet");
        QCOMPARE(storedAnswers(sandbox), freshAnswers(sandbox, {"import", "out"}));
    }

    void aNewFormatReadsWhatABranchPassedOver()
    {
        const Sandbox sandbox;
        ScratchRepository("results.git")
            .commit("data", "Add", {{"known.csv", knownCsv}, {"unknown.json", unknownJson}});
        const std::vector<std::string> command = {"import", "results.git", "--ref", "data"};
        QCOMPARE(sandbox.json(command).value("files_skipped").toInt(), 1);
        sandbox.write("benchtrail.toml", formatOfUnknownJson("ms"));
        sandbox.json(command);
        QCOMPARE(sandbox.exported("benchmark"), "clip unet");
        QCOMPARE(storedAnswers(sandbox), freshAnswers(sandbox, command));
    }

    void aCorrectedFormatReplacesItsRuns()
    {
        const Sandbox sandbox;
        sandbox.write("out/unknown.json", unknownJson);
        for (const char *unit : {"ms", "us"}) {
            sandbox.write("benchtrail.toml", formatOfUnknownJson(unit));
            sandbox.json({"import", "out"});
        }
        QCOMPARE(sandbox.exported("samples"), "1");
        QCOMPARE(sandbox.exported("value"), "5e-06");
        QCOMPARE(storedAnswers(sandbox), freshAnswers(sandbox, {"import", "out"}));
    }

    void aNewPathPatternMovesItsRuns()
    {
        const Sandbox sandbox;
        sandbox.write("benchtrail.toml", namedFolder);
        sandbox.write("out/mi300/1.csv", "commit,benchmark,value\nv1,unet,1\n");
        sandbox.write("out/mi300/2.csv", "commit,benchmark,value\nv2,unet,2\n");
        sandbox.json({"sync"});
        sandbox.write("benchtrail.toml",
                      std::string(namedFolder) + "path_pattern = \"{machine}/*.csv\"\n");
        sandbox.json({"sync"});
        QCOMPARE(sandbox.exported("machine"), "mi300 mi300");
        QCOMPARE(storedAnswers(sandbox), freshAnswers(sandbox, {"sync"}));
    }

    void aMovedProjectStillSyncs()
    {
        const Sandbox sandbox;
        sandbox.write("before/benchtrail.toml", "");
        sandbox.write("before/out/1.csv", "commit,benchmark,value\nv1,unet,1\n");
        fs::current_path("before");
        sandbox.json({"import", "out"});
        fs::rename(sandbox.path() / "before", sandbox.path() / "after");
        sandbox.write("after/out/2.csv", "commit,benchmark,value\nv2,unet,2\n");
        QCOMPARE(sandbox.json({"sync"}).value("runs_added").toInt(), 1);
        QCOMPARE(sandbox.exported("commit"), "v1 v2");
        QCOMPARE(sandbox.exported("samples"), "1 1");
    }
};

REGISTER_TEST(RereadingTest);
#include "RereadingTest.moc"
