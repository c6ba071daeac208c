#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

/// A source repository and a database of one latency.
struct Team : Sandbox
{
    ScratchRepository source{"source.git"};

    void measure(const std::string &commit, double milliseconds, const std::string &machine = "m")
    {
        importCsv(fmt::format("benchmark,value,unit\na,{},ms\n", milliseconds),
                  {"--commit", commit, "--machine", machine, "--source", "source.git"});
    }

    QJsonObject compare(std::vector<std::string> arguments) const
    {
        arguments.insert(arguments.begin(), "compare");
        return json(arguments).value("comparisons")[0].toObject();
    }
};

std::string baselineOf(const QJsonObject &comparison, const char *field)
{
    return fields(QJsonArray{comparison["baseline"]}, field);
}

} // namespace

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
};

REGISTER_TEST(BaselinesTest);
#include "BaselinesTest.moc"
