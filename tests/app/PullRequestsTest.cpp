#include "app/workflows/project/LayoutGuess.h"
#include "model/base/Text.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

struct Team : Sandbox
{
    ScratchRepository source{"source.git"};

    std::string measure(const std::string &commit, double milliseconds)
    {
        importCsv(fmt::format("benchmark,value,unit\na,{},ms\n", milliseconds),
                  {"--commit", commit, "--source", "source.git"});
        return commit;
    }

    /// Starts with ten commits on main, each measured at about 100 ms.
    Team()
    {
        for (const double milliseconds :
             {100.2, 99.9, 100.1, 99.8, 100.0, 100.3, 99.7, 100.1, 99.9, 100.0})
            tip = measure(source.commit("main", "Steady"), milliseconds);
    }

    std::string branchOff(const std::string &commit, const std::string &name = "pr",
                          std::map<std::string, std::string> files = {})
    {
        source.setRef("refs/heads/" + name, commit);
        return source.commit(name, "A change", std::move(files));
    }

    /// Adds three commits that have no results, and returns the last.
    std::string threeUnmeasured(const std::string &branch = "main")
    {
        source.commit(branch, "One");
        source.commit(branch, "Two");
        return source.commit(branch, "Three");
    }

    /// Runs `compare` as a pull request's job does, on a result that is not stored.
    Outcome comment(const std::string &commit, double milliseconds,
                    const std::vector<std::string> &flags = {}) const
    {
        write("job/out.csv", fmt::format("benchmark,value,unit\na,{},ms\n", milliseconds));
        std::vector<std::string> arguments = {"compare",    path() / "job", "--commit",  commit,
                                              "--markdown", "--fail-on",    "regression"};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        return run(arguments);
    }

    std::string tip;
};

std::string headline(const Outcome &outcome)
{
    return std::string(firstLine(outcome.out));
}

std::map<std::string, std::string> golden(int milliseconds)
{
    return {{"benchtrail.goldens.toml",
             fmt::format("a.latency.default = {{ value = \"{} ms\" }}\n", milliseconds)}};
}

} // namespace

class PullRequestsTest : public QObject
{
    Q_OBJECT

private slots:
    void mainsOwnStepIsNotBlamedOnThePullRequest()
    {
        Team team;
        const std::string head = team.branchOff(team.threeUnmeasured());
        QCOMPARE(headline(team.comment(head, 140)),
                 "**▲ `a` is 40.0% slower.** 3 unmeasured commits of main may be the cause.");

        team.measure(team.source.commit("main", "Next"), 140);
        const Outcome alike = team.comment(head, 140);
        QCOMPARE(alike.exitCode, 0);
        VERIFY_CONTAINS(headline(alike),
                        "**`a` moved +40.0%, but main itself moved +40.0% in commits");
        QVERIFY(!contains(headline(alike), "▲"));
        const Outcome further = team.comment(head, 190);
        QCOMPARE(further.exitCode, 1);
        VERIFY_CONTAINS(headline(further), "main, which itself moved +40.0%");
    }

    void aMainThatStayedLeavesTheBlameWithThePullRequest()
    {
        Team team;
        const std::string head = team.branchOff(team.threeUnmeasured());
        team.measure(team.source.commit("main", "Next"), 100.5);
        QCOMPARE(headline(team.comment(head, 140)), "**▲ `a` is 40.0% slower.**");
    }

    void mainIsNoEvidenceOnceItHasThePullRequest()
    {
        Team team;
        const std::string head = team.branchOff(team.threeUnmeasured());
        team.measure(team.source.commit("main", "Merge", {}, head), 140);
        QCOMPARE(team.comment(head, 140).exitCode, 1);
    }

    void aLaterStepOfMainDoesNotExcuseAMeasuredMergeBase()
    {
        Team team;
        const std::string head = team.branchOff(team.tip);
        team.measure(team.source.commit("main", "Next"), 140);
        QCOMPARE(team.comment(head, 140).exitCode, 1);
    }

    void aRerunClearsOrConfirmsASpike()
    {
        for (const auto &[rerun, code] : {std::pair(101, 0), std::pair(158, 1)}) {
            Team team;
            team.measure(team.measure(team.branchOff(team.tip), 160), rerun);
            const Outcome outcome =
                team.run({"compare", "pr", "--markdown", "--fail-on", "regression"});
            QCOMPARE(outcome.exitCode, code);
            QCOMPARE(contains(outcome.out, "a rerun did not repeat it"), code == 0);
        }
    }

    void aBackportIsComparedWithItsTargetBranch()
    {
        Team team;
        const std::string release = team.measure(team.branchOff(team.tip, "release"), 200);
        const std::string head = team.branchOff(release);
        team.measure(team.source.commit("release", "Later"), 300);
        QCOMPARE(team.comment(head, 200).exitCode, 1);
        const Outcome outcome = team.comment(head, 200, {"--target-branch", "release"});
        QCOMPARE(outcome.exitCode, 0);
        VERIFY_CONTAINS(outcome.out, fmt::format("Against {}, the merge base with `release`.",
                                                 shortName(release)));
        QCOMPARE(team.comment(head, 300, {"--target-branch", "release"}).exitCode, 1);
        VERIFY_CONTAINS(team.comment(head, 200, {"--target-branch", "relaese"}).err,
                        "Did you mean release?");

        const std::string second = team.branchOff(team.threeUnmeasured("release"), "second");
        VERIFY_CONTAINS(headline(team.comment(second, 400, {"--target-branch", "release"})),
                        "33.3% slower.** 3 unmeasured commits of `release`");
        team.measure(team.source.commit("release", "Next"), 400);
        QCOMPARE(team.comment(second, 400, {"--target-branch", "release"}).exitCode, 0);
    }

    void aTargetBranchWithNoResultsFallsBackToWhereItLeftMain()
    {
        Team team;
        const std::string head = team.branchOff(team.branchOff(team.tip, "release"));
        team.measure(team.source.commit("main", "Later"), 50);
        VERIFY_CONTAINS(team.comment(head, 100, {"--target-branch", "release"}).out,
                        shortName(team.tip) + ", the nearest measured ancestor, 1 commit before");
    }

    void anAcceptedChangeStaysAboveTheFold()
    {
        Team team;
        const Outcome outcome =
            team.comment(team.branchOff(team.tip, "pr", golden(140)), 140, {"--quiet-if-clean"});
        QCOMPARE(outcome.exitCode, 0);
        VERIFY_CONTAINS(headline(outcome), "`a` is 40.0% slower, which is accepted");
        VERIFY_CONTAINS(outcome.out.substr(0, outcome.out.find("<details>")), "100.0 → 140.0 ms");
    }

    void aGoldenThatMainMovedIsNotReportedOnThePullRequest()
    {
        Team team;
        const std::string head = team.branchOff(team.source.commit("main", "Accept", golden(140)));
        const Outcome outcome = team.comment(head, 140, {"--quiet-if-clean"});
        QCOMPARE(outcome.out, "");
        QCOMPARE(outcome.exitCode, 0);
    }

    void anEmptyJobSaysSo()
    {
        Team team;
        team.write("empty/log.txt", "Segmentation fault\n");
        const Outcome outcome = team.run({"compare", "empty", "--commit", team.branchOff(team.tip),
                                          "--markdown", "--quiet-if-clean"});
        VERIFY_CONTAINS(headline(outcome), "The job produced no results");
        VERIFY_CONTAINS(headline(outcome), "run the job again");
    }

    void theCommentNamesNoPathOfTheRunner()
    {
        Team team;
        team.write("base.csv", "benchmark,value,unit\na,100,ms\n");
        const std::string head = team.branchOff(team.tip);
        const std::string comment =
            team.comment(head, 140, {"--base", "main=" + (team.path() / "base.csv").string()}).out;
        VERIFY_CONTAINS(comment, "40.0% slower");
        QVERIFY(!contains(comment, team.path().string())
                && !contains(comment, "benchtrail compare"));
        team.measure(head, 140);
        VERIFY_CONTAINS(team.run({"compare", "pr", "--markdown"}).out,
                        "benchtrail compare " + head);
    }

    void initKeepsTheMachinesOfAResultsBranch()
    {
        const Sandbox sandbox;
        ScratchRepository origin("origin.git");
        for (const char *subject : {"One", "Two"}) {
            const std::string commit = origin.commit("main", subject);
            origin.commit("results", "Results",
                          {{commit + "/fast/r.json", benchmarkJson({{"a", 1}})},
                           {commit + "/slow/r.json", benchmarkJson({{"a", 2}})}});
        }
        runGit({"clone", "--quiet", "origin.git", "clone"});
        std::filesystem::current_path("clone");
        QCOMPARE(sandbox.run({"init"}).exitCode, 0);
        sandbox.json({"sync"});
        const QJsonValue series = sandbox.json({"series"})["series"];
        QCOMPARE(fields(series, "machine"), "fast slow");
        QCOMPARE(fields(series, "points"), "2 2");
    }

    void theLayoutIsGuessedFromThePaths()
    {
        const auto guess = [](const char *one, const char *other) {
            return guessPathPattern(std::vector<SampledFile>{{one, "default"}, {other, "default"}});
        };
        QCOMPARE(guess("abc1234/sdxl/mi300/a.csv", "abc1234/llama/mi325x/a.csv"),
                 "{commit}/*/{machine}/*");
        QCOMPARE(guess("fast/abc1234.csv", "slow/abc1234.csv"), "{machine}/{commit}.csv");
        QCOMPARE(guess("abc1234/mi300.csv", "abc1234/mi325.csv"), "{commit}/{machine}.csv");
        QCOMPARE(guess("runs/abc1234/gemm.csv", "runs/def5678/conv.csv"), "*/{commit}/*");
        QCOMPARE(guess("20260101/a.csv", "20260102/a.csv"), "");
    }

    void aGoldenThatWasSlackAllAlongOffersNoCommandThatCannotHelp()
    {
        Team team;
        const Outcome outcome = team.comment(
            team.branchOff(team.measure(team.source.commit("main", "Slack", golden(140)), 100)),
            140);
        QCOMPARE(outcome.exitCode, 1);
        VERIFY_CONTAINS(outcome.out, "first tighten that golden");
        QVERIFY(!contains(outcome.out, "benchtrail accept"));
    }

    void theFirstSyncHasNothingToDoAndSaysSo()
    {
        const Sandbox sandbox;
        std::filesystem::remove("benchtrail.toml");
        QCOMPARE(sandbox.run({"init"}).exitCode, 0);
        const Outcome outcome = sandbox.run({"sync"});
        QCOMPARE(outcome.exitCode, 0);
        VERIFY_CONTAINS(outcome.err, "There is no source to sync");
    }
};

REGISTER_TEST(PullRequestsTest);
#include "PullRequestsTest.moc"
