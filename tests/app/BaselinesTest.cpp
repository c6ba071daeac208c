#include "tests/support/Commands.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

/// A project with a source repository and one benchmark, `a`.
struct Team : Sandbox
{
    ScratchRepository source{"source.git"};

    void measure(const std::string &commit, double milliseconds, const std::string &machine = "m",
                 const std::string &llvm = {})
    {
        importCsv(fmt::format("benchmark,value,unit\na,{},ms\n", milliseconds),
                  {"--commit", commit, "--machine", machine, "--source", "source.git", "--tag",
                   "llvm=" + llvm});
    }

    QJsonObject compare(std::vector<std::string> arguments) const
    {
        return firstComparison(*this, std::move(arguments));
    }
};

std::string baselineOf(const QJsonObject &comparison, const char *field)
{
    return fields(QJsonArray{comparison["baseline"]}, field);
}

} // namespace

/// Which commit or run `compare` chooses as the baseline.
class BaselinesTest : public QObject
{
    Q_OBJECT

private slots:
    void everyPushIsComparedWithTheMergeBase()
    {
        Team team;
        const std::string fork = team.source.commit("main", "Fork point");
        team.source.setRef("refs/heads/pr", fork);
        const std::vector<std::string> pushes = {team.source.commit("pr", "One"),
                                                 team.source.commit("pr", "Two")};
        team.measure(team.source.commit("main", "A later speed-up"), 88);
        team.measure(fork, 100);
        for (const std::string &push : pushes)
            team.measure(push, 130);
        for (const std::string &head : {pushes[0], std::string("pr")}) {
            const QJsonObject comparison = team.compare({head});
            QCOMPARE(baselineOf(comparison, "commit"), fork);
            QCOMPARE(baselineOf(comparison, "why"), "the merge base");
            QCOMPARE(fields(comparison["rows"], "change"), "0.3");
        }
    }

    void aMachineIsMissingFromAFolderThatIsLaidOutByMachine()
    {
        Team team;
        const std::string fork = team.source.commit("main", "Fork point");
        team.source.setRef("refs/heads/pr", fork);
        team.source.commit("pr", "One");
        for (const char *machine : {"m", "lost", "local/laptop/cpu"})
            team.measure(fork, 100, machine);
        team.write("head/m/a.csv", "benchmark,value,unit\na,100,ms\n");
        const QJsonValue rows =
            team.compare({"./head", "--commit", "pr", "--path-pattern", "{machine}/*.csv"})
                .value("rows");
        QCOMPARE(fields(rows, "machine") + ": " + fields(rows, "verdict"),
                 "lost m: missing unchanged");
        QCOMPARE(
            fields(team.compare({"./head", "--commit", "pr", "--machine", "m"})["rows"], "verdict"),
            "unchanged");
    }

    void aMovedGoldenExcusesOnlyTheValueThatItStates()
    {
        Team team;
        const auto verdictWith = [&](const char *golden, double milliseconds) {
            const std::string push = team.source.commit(
                "pr", "Push",
                {{"benchtrail.goldens.toml",
                  fmt::format("a.latency.m = {{ value = \"{}\", tolerance = \"50%\" }}\n",
                              golden)}});
            team.measure(push, milliseconds);
            return fields(team.compare({push})["rows"], "verdict");
        };
        const std::string fork = team.source.commit(
            "main", "Fork point",
            {{"benchtrail.goldens.toml", "a.latency.m = { value = \"120 ms\" }\n"}});
        team.source.setRef("refs/heads/pr", fork);
        team.measure(fork, 100);
        QCOMPARE(verdictWith("120 ms", 120), "regression");
        QCOMPARE(verdictWith("140 ms", 140.3), "inconclusive");
        QCOMPARE(verdictWith("140 ms", 160), "regression");
        QCOMPARE(verdictWith("300 ms", 140), "regression");
    }

    void anUnmeasuredMergeBaseFallsBackToItsAncestor()
    {
        Team team;
        const std::string a = team.source.commit("main", "A");
        team.source.setRef("refs/heads/pr", team.source.commit("main", "B"));
        team.source.commit("pr", "Change");
        team.measure(a, 100);
        team.write("head.json", benchmarkJson({{"a", 120}}));
        const QJsonObject comparison =
            team.compare({"head.json", "--commit", "pr", "--machine", "m"});
        QCOMPARE(baselineOf(comparison, "commit"), a);
        VERIFY_CONTAINS(baselineOf(comparison, "why"), "1 commit before the merge base");
        QCOMPARE(fields(comparison["rows"], "verdict"), "regression");
        QCOMPARE(team.exported("commit"), a);
    }

    void eachMachineGetsItsOwnPreviousCommitAndNeverARerun()
    {
        Team team;
        const std::string a = team.source.commit("main", "A");
        const std::string b = team.source.commit("main", "B");
        const std::string c = team.source.commit("main", "C");
        team.measure(a, 100, "slow");
        team.measure(b, 10, "fast");
        team.measure(c, 129, "slow");
        team.measure(c, 131, "slow");
        team.measure(c, 10, "fast");
        const QJsonObject comparison = team.compare({"main"});
        QCOMPARE(fields(comparison["rows"], "change"), "0.3 0");
        QCOMPARE(fields(comparison["rows"], "base_commit"), a + " " + b);
    }

    void withNoBaselineItSaysWhyAndDoesNotGuess()
    {
        Team team;
        const std::string a = team.source.commit("main", "A");
        team.measure(a, 100);
        team.measure("abc1234", 130);
        for (const auto &[head, why] :
             {std::pair(a, "no earlier commit"), std::pair(std::string("abc1234"), "Fetch it")}) {
            const QJsonObject comparison = team.compare({head});
            QCOMPARE(baselineOf(comparison, "commit"), "null");
            VERIFY_CONTAINS(baselineOf(comparison, "why"), why);
            QCOMPARE(fields(comparison["rows"], "verdict"), "new");
        }
        QCOMPARE(team.run({"compare", "fed4321"}).exitCode, 2);
    }

    void aBenchmarkThatTheBaselineLeftOutIsStillJudged()
    {
        Team team;
        team.importCsv("commit,benchmark,value,unit\nc1,a,10,ms\nc1,b,10,ms\nc2,b,10,ms\nc3,a,20,"
                       "ms\nc3,b,10,ms\n");
        const QJsonObject comparison = team.compare({"c3"});
        QCOMPARE(fields(comparison["rows"], "verdict"), "regression unchanged");
        QCOMPARE(fields(comparison["rows"], "base_commit"), "c1 c2");
    }

    void theLatestTagMayLieOnAReleaseBranchButNeverAfterTheHead()
    {
        Team team;
        const std::string a = team.source.commit("main", "A");
        team.source.setRef("refs/heads/release", a);
        const std::string release = team.source.commit("release", "Fix");
        const std::string head = team.source.commit("main", "B");
        const std::string later = team.source.commit("main", "C");
        team.source.setRef("refs/tags/v1.0", a);
        team.source.setRef("refs/tags/v1.1", release);
        team.source.setRef("refs/tags/v2.0", later);
        for (const auto &[commit, time] : {std::pair(a, 100), std::pair(release, 50),
                                           std::pair(head, 100), std::pair(later, 10)})
            team.measure(commit, time);
        const QJsonValue comparisons =
            team.json({"compare", head, "--against", "main", "--against", "tag"})
                .value("comparisons");
        QCOMPARE(fields(comparisons, "against"), "main tag");
        QCOMPARE(baselineOf(comparisons[1].toObject(), "label"), "v1.1");
        QCOMPARE(fields(comparisons[1]["rows"], "change"), "1");
        VERIFY_CONTAINS(team.run({"findings"}).out, "Off the main line, and in no trend: 1 commit");
    }

    void aBaselineFromTheSameJobWinsAndFeedsNoTrend()
    {
        Team team;
        team.measure(team.source.commit("main", "A"), 100);
        const std::string head = team.source.commit("main", "B");
        team.write("base.json", benchmarkJson({{"a", 200}}));
        team.write("head.json", benchmarkJson({{"a", 201}}));
        const QJsonObject direct = team.compare({"head.json", "--commit", head, "--machine", "m",
                                                 "--base", "main=base.json", "--against", "main"});
        QCOMPARE(fields(direct["rows"], "change"), "0.005");
        team.json({"import", "head.json", "--commit", head, "--machine", "m", "--base",
                   "main=base.json"});
        VERIFY_CONTAINS(baselineOf(team.compare({head}), "why"), "own job");
        QCOMPARE(fields(team.compare({head})["rows"], "change"), "0.005");
        QCOMPARE(team.exported("value"), "0.1 0.201");
    }

    void aRunThatContradictsItsPinIsRefusedAndNeverPools()
    {
        Team team;
        team.write("benchtrail.toml", "[pins]\nllvm = \"llvm.txt\"\n");
        const std::string base = team.source.commit("main", "A", {{"llvm.txt", "aaaa1111bbbb\n"}});
        const std::string head =
            team.source.commit("main", "Bump", {{"llvm.txt", "cccc2222dddd # was aaaa1111bbbb\n"}});
        team.measure(base, 150, "m", "cccc2222");
        team.measure(head, 120, "m", "cccc2222");
        for (const QJsonObject &refused : {team.compare({head}), team.compare({base, head})}) {
            QCOMPARE(baselineOf(refused, "commit"), "null");
            VERIFY_CONTAINS(baselineOf(refused, "why"), "Rebuild it with its own pin");
        }
        team.measure(base, 100, "m", "aaaa111");
        QCOMPARE(team.exported("value"), "0.1 0.12");
        VERIFY_CONTAINS(baselineOf(team.compare({head}), "why"),
                        "`llvm`: baseline `aaaa111`, head `cccc2222`");
        const std::string next = team.source.commit("main", "C");
        team.measure(next, 120);
        VERIFY_CONTAINS(baselineOf(team.compare({next}), "why"), "head pin unverified");
        team.write("benchtrail.toml", "");
        QCOMPARE(team.exported("value"), "0.125 0.12 0.12");
    }

    void aSubmoduleIsAPin()
    {
        Sandbox sandbox;
        sandbox.write("benchtrail.toml", "source = \"work\"\n[pins]\nllvm = \"llvm\"\n");
        runGit({"init", "--quiet", "--initial-branch", "main", "work"});
        runGit({"-C", "work", "update-index", "--add", "--cacheinfo",
                "160000," + QString(40, 'a') + ",llvm"});
        runGit({"-C", "work", "-c", "user.name=Test author", "-c", "user.email=a@test.example",
                "commit", "--quiet", "--message", "A"});
        const auto warningsFor = [&](const char *value, const char *tag) {
            return sandbox
                .importCsv(fmt::format("benchmark,value\na,{}\n", value),
                           {"--commit", "HEAD", "--tag", tag})
                .value("warnings")
                .toArray();
        };
        QVERIFY(warningsFor("1", "llvm=aaaaaaa").isEmpty());
        VERIFY_CONTAINS(warningsFor("1.5", "llvm=bbbbbbb").last().toString().toStdString(),
                        "another pin");
    }

    void aShallowCloneGivesNoBaselineAndSaysHowToFetchOne()
    {
        Team team;
        const std::string base = team.source.commit("main", "A");
        const std::string head = team.source.commit("main", "B");
        runGit({"clone", "--quiet", "--depth", "1",
                QString::fromStdString("file://" + (team.path() / "source.git").string()),
                "clone"});
        team.importCsv(fmt::format("commit,benchmark,value,unit\n{},a,1,s\n{},a,2,s\n", base, head),
                       {"--source", "clone"});
        const QJsonObject comparison = team.compare({head});
        QCOMPARE(baselineOf(comparison, "commit"), "null");
        VERIFY_CONTAINS(baselineOf(comparison, "why"), "git fetch --unshallow");
    }
};

REGISTER_TEST(BaselinesTest);
#include "BaselinesTest.moc"
