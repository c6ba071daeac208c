#include "model/base/Text.h"
#include "tests/support/Answers.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

constexpr const char *alias = "[aliases]\nold = \"new\"\n";

std::string seriesField(const Sandbox &sandbox, const char *field)
{
    return fields(sandbox.json({"series"}).value("series"), field);
}

std::string findingField(const Sandbox &sandbox, const char *field)
{
    return fields(sandbox.json({"findings"}).value("findings"), field);
}

/// Imports both files in turn, and forgets the first.
void importAndForget(const Sandbox &sandbox, const std::string &wrong, const std::string &right)
{
    sandbox.write("wrong", wrong);
    sandbox.write("right", right);
    sandbox.json({"import", "wrong"});
    sandbox.json({"import", "right"});
    sandbox.json({"forget", "--source", "wrong", "--yes"});
}

/// Returns a data.js with the commits `v1`, `v2` and so on, each dated 1 January of the given year.
std::string dataJs(const std::vector<int> &years, int milliseconds)
{
    std::vector<std::string> entries;
    entries.reserve(years.size());
    for (const int year : years)
        entries.push_back(fmt::format(
            R"({{"commit": {{"id": "v{}", "timestamp": "{}-01-01T00:00:00Z"}},
                 "benches": [{{"name": "unet", "value": {}, "unit": "ms"}}]}})",
            entries.size() + 1, year, milliseconds));
    return R"(window.BENCHMARK_DATA = {"entries": {"suite": [)" + joined(entries, ",") + "]}}";
}

/// Syncs the folder `out`, which has one file for `v1` and one for `v2`, and then forgets `v2`.
void syncFolderAndForgetSecond(const Sandbox &sandbox)
{
    sandbox.write("benchtrail.toml", "[[results]]\npath = \"out\"\n");
    sandbox.write("out/mi300/1.csv", "commit,benchmark,value\nv1,unet,1\n");
    sandbox.write("out/mi300/2.csv", "commit,benchmark,value\nv2,unet,2\n");
    sandbox.json({"sync"});
    sandbox.json({"forget", "--commit", "v2", "--yes"});
}

} // namespace

/// Forgetting a run or removing an alias must leave no trace in the database, except for decisions.
class UndoingTest : public QObject
{
    Q_OBJECT

private slots:
    void aCountIsExactAgainAfterForget()
    {
        const Sandbox sandbox;
        const std::string header = "commit,benchmark,metric,value,unit\n";
        importAndForget(sandbox, header + "v1,unet,dispatches,999,count\n",
                        header + "v1,unet,dispatches,100,count\nv2,unet,dispatches,100,count\n");
        QCOMPARE(seriesField(sandbox, "kind"), "exact");
        QCOMPARE(storedAnswers(sandbox), freshAnswers(sandbox, {"import", "right"}));
    }

    void aForgottenFileTakesItsDirectionAlong()
    {
        const Sandbox sandbox;
        const std::string header = "commit,benchmark,metric,value,better\n";
        importAndForget(sandbox, header + "v1,unet,score,9,higher\n",
                        header + "v1,unet,score,1,lower\nv2,unet,score,1,lower\n");
        QCOMPARE(seriesField(sandbox, "better"), "lower");
        QCOMPARE(storedAnswers(sandbox), freshAnswers(sandbox, {"import", "right"}));
    }

    void aForgottenFileTakesItsCommitTimesAlong()
    {
        const Sandbox sandbox;
        importAndForget(sandbox, dataJs({2021, 2022, 2017}, 9), dataJs({2021, 2022, 2023}, 1));
        QCOMPARE(sandbox.exported("commit"), "v1 v2 v3");
        QCOMPARE(storedAnswers(sandbox), freshAnswers(sandbox, {"import", "right"}));
    }

    void aDecisionOutlastsItsForgottenCommit()
    {
        Sandbox sandbox;
        sandbox.importCsv(csvWithStep("unet"));
        sandbox.json({"triage", "decide", "v13", "accepted"});
        sandbox.json({"forget", "--commit", "v13", "--yes"});
        QCOMPARE(findingField(sandbox, "commit"), "v14");
        QCOMPARE(findingField(sandbox, "closed"), "true");
    }

    void countsAreExactAgainWithoutTheirAlias()
    {
        const Sandbox sandbox;
        sandbox.write("benchtrail.toml", alias);
        sandbox.write("r.csv", "commit,benchmark,metric,value,unit\n"
                               "v1,old,dispatches,100,count\nv1,new,dispatches,200,count\n");
        sandbox.json({"import", "r.csv"});
        QCOMPARE(seriesField(sandbox, "kind"), "noisy");
        sandbox.write("benchtrail.toml", "");
        QCOMPARE(seriesField(sandbox, "kind"), "exact exact");
        QCOMPARE(storedAnswers(sandbox), freshAnswers(sandbox, {"import", "r.csv"}));
    }

    void aRemovedAliasLeavesNoDirection()
    {
        const Sandbox sandbox;
        sandbox.write("old.csv", "commit,benchmark,metric,value,better\nv1,old,score,1,higher\n");
        sandbox.write("new.csv", "commit,benchmark,metric,value,better\nv2,new,score,2,lower\n");
        sandbox.write("benchtrail.toml", alias);
        sandbox.json({"import", "old.csv"});
        sandbox.write("benchtrail.toml", "");
        sandbox.json({"import", "new.csv"});
        QCOMPARE(seriesField(sandbox, "benchmark"), "new old");
        QCOMPARE(seriesField(sandbox, "better"), "lower higher");
        QCOMPARE(storedAnswers(sandbox), freshAnswers(sandbox, {"import", "old.csv", "new.csv"}));
    }

    void aDecisionOutlastsItsAlias()
    {
        Sandbox sandbox;
        sandbox.write("benchtrail.toml", alias);
        sandbox.importCsv(csvWithStep("old"));
        sandbox.json({"triage", "decide", "v13", "accepted"});
        sandbox.write("benchtrail.toml", "");
        QCOMPARE(findingField(sandbox, "benchmark"), "old");
        QCOMPARE(findingField(sandbox, "closed"), "true");
    }

    void aRunStaysForgottenWhenItsFileGrows()
    {
        const Sandbox sandbox;
        const std::string csv = "commit,benchmark,value\nv1,unet,1\nv2,unet,2\n";
        sandbox.write("out/r.csv", csv);
        sandbox.json({"import", "out"});
        sandbox.json({"forget", "--commit", "v2", "--yes"});
        sandbox.write("out/r.csv", csv + "v2,clip,3\n");
        sandbox.json({"sync"});
        QCOMPARE(sandbox.exported("commit", "unet"), "v1");
    }

    void aRunThatATagNamesStaysForgotten()
    {
        const Sandbox sandbox;
        ScratchRepository source("source.git");
        source.setRef("refs/tags/v1", source.commit("main", "First"));
        const std::string second = source.commit("main", "Second");
        const std::string third = source.commit("main", "Third");
        const std::string csv = "commit,benchmark,value\nv1,unet,1\n" + second + ",unet,2\n";
        sandbox.write("out/r.csv", csv);
        sandbox.json({"import", "out", "--source", "source.git"});
        sandbox.json({"forget", "--commit", "v1", "--yes"});
        sandbox.write("out/r.csv", csv + third + ",unet,3\n");
        sandbox.json({"sync"});
        QCOMPARE(sandbox.exported("value"), "2 3");
    }

    void aRunStaysForgottenUnderANewPathPattern()
    {
        const Sandbox sandbox;
        syncFolderAndForgetSecond(sandbox);
        sandbox.write("benchtrail.toml",
                      "[[results]]\npath = \"out\"\npath_pattern = \"{machine}/*.csv\"\n");
        sandbox.json({"sync"});
        QCOMPARE(sandbox.exported("commit"), "v1");
        QCOMPARE(sandbox.exported("machine"), "mi300");
    }

    void anImportOfAFolderSaysWhatItBringsBack()
    {
        const Sandbox sandbox;
        syncFolderAndForgetSecond(sandbox);
        VERIFY_CONTAINS(sandbox.run({"import", "out"}).err, "forgotten");
        QCOMPARE(sandbox.exported("commit"), "v1 v2");
        QVERIFY(!contains(sandbox.run({"import", "out"}).err, "forgotten"));
    }

    void anImportOfABranchSaysWhatItBringsBack()
    {
        const Sandbox sandbox;
        ScratchRepository results("results.git");
        const auto add = [&](int number) {
            results.commit("data", "Add",
                           {{fmt::format("{}.csv", number),
                             fmt::format("commit,benchmark,value\nv{0},unet,{0}\n", number)}});
        };
        const std::vector<std::string> command = {"import", "results.git", "--ref", "data"};
        add(1);
        add(2);
        sandbox.json(command);
        sandbox.json({"forget", "--commit", "v2", "--yes"});
        add(3);
        sandbox.json({"sync"});
        QCOMPARE(sandbox.exported("commit"), "v1 v3");
        add(4);
        VERIFY_CONTAINS(sandbox.run(command).err, "forgotten");
        QCOMPARE(storedAnswers(sandbox), freshAnswers(sandbox, command));
    }
};

REGISTER_TEST(UndoingTest);
#include "UndoingTest.moc"
