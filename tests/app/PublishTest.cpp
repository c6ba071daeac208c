#include "importers/git/Repository.h"
#include "model/base/Files.h"
#include "model/base/Process.h"
#include "model/base/Progress.h"
#include "tests/support/Commands.h"
#include "tests/support/Rendering.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>
#include <QString>

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

using namespace benchtrail;
using namespace benchtrail::test;
namespace fs = std::filesystem;

namespace {

std::string git(const std::vector<std::string> &arguments)
{
    Progress progress;
    ProcessRequest request{
        .command = {"git", "-c", "user.name=Test", "-c", "user.email=test@test.example"}};
    request.command.insert(request.command.end(), arguments.begin(), arguments.end());
    const ProcessOutcome outcome = runProcess(request, progress);
    if (!outcome.succeeded())
        throw std::runtime_error(outcome.describeFailure());
    return outcome.out;
}

/// A person or a CI runner, who runs commands on a database of their own.
class Member
{
public:
    Member(const Sandbox &sandbox, std::string name) : m_sandbox(sandbox), m_name(std::move(name))
    {
    }

    std::string database() const { return m_name + "/results.db"; }

    QJsonObject json(std::vector<std::string> arguments) const
    {
        arguments.insert(arguments.end(), {"--db", database()});
        return m_sandbox.json(arguments);
    }

    void measure(const std::string &commit, double milliseconds) const
    {
        m_sandbox.write("run.json",
                        benchmarkJson({{"gemm", milliseconds}, {"conv<f16> µ", 5.0 / 3}}));
        json(
            {"import", "run.json", "--commit", commit, "--machine", m_name, "--tag", "driver=6.3"});
    }

private:
    const Sandbox &m_sandbox;
    std::string m_name;
};

} // namespace

class PublishTest : public QObject
{
    Q_OBJECT

private slots:
    void publishingNothingDoesNotBreakTheNextSync()
    {
        Sandbox sandbox;
        git({"init", "--quiet", "--bare", "team.git"});
        sandbox.importCsv("commit,benchmark,value,unit\nc1,unet,1,ms\n");
        sandbox.json({"publish", "team.git", "--decisions-only"});
        const Outcome outcome = sandbox.run({"sync"});
        QCOMPARE(outcome.exitCode, 0);
        VERIFY_CONTAINS(outcome.err, "has no branch benchtrail-results yet");
    }

    void aWeekOfThreeRunnersAndTwoPeopleRebuildsFromTheBranch()
    {
        const Sandbox sandbox;
        ScratchRepository source("source.git");
        git({"init", "--quiet", "--bare", "team.git"});
        sandbox.write("benchtrail.toml",
                      "source = \"source.git\"\n[team]\npath = \"team.git\"\nref = \"results\"\n");
        const std::array runners = {Member(sandbox, "mi250"), Member(sandbox, "mi300"),
                                    Member(sandbox, "mi325")};
        const Member first(sandbox, "first");
        const Member second(sandbox, "second");
        std::string culprit;
        for (int push = 0; push < 21; ++push) {
            const std::string commit = source.commit("main", fmt::format("Change {}", push));
            culprit = push == 10 ? commit : culprit;
            for (const Member &runner : runners) {
                runner.measure(commit, (push < 10 ? 10 : 13) + 0.01 * (push % 3));
                if (push % 3 == 2)
                    QCOMPARE(runner.json({"publish"})["runs_published"], 3);
            }
            if (push != 17)
                continue;
            // Both people decide on the same incident before they see each other's decision.
            first.json({"sync"});
            second.json({"sync"});
            first.json({"triage", "decide", culprit, "noise", "--author", "Person 1"});
            QTest::qWait(3);
            second.json({"triage", "decide", culprit, "accepted", "--author", "Person 2", "--note",
                         "a \"new\"\nline"});
            QCOMPARE(second.json({"publish"})["decisions_published"], 1);
            QCOMPARE(first.json({"publish"})["runs_published"], 0);
        }

        git({"clone", "--quiet", "--no-checkout", "team.git", "clone"});
        const Member newcomer(sandbox, "newcomer");
        QCOMPARE(newcomer.json({"import", "clone", "--ref", "results"})["runs_added"], 63);
        QCOMPARE(fields(newcomer.json({"triage", "log"})["decisions"], "author"),
                 "Person 1 Person 2");
        QCOMPARE(fields(newcomer.json({"triage", "--all"})["incidents"], "ruling"), "accepted");
        for (const Member *member : {&first, &second, &runners[0]}) {
            member->json({"sync"});
            QVERIFY(member->json({"publish"})["commit"].isNull());
            for (const std::vector<std::string> &command : {std::vector<std::string>{"export"},
                                                            {"findings"},
                                                            {"triage", "log"},
                                                            {"triage", "--all"}})
                QCOMPARE(member->json(command), newcomer.json(command));
        }
    }

    void syncBeforeTheFirstPublishIsNoError()
    {
        const Sandbox sandbox;
        const ScratchRepository shared("shared.git");
        for (const std::string &path :
             {std::string("shared.git"), "file://" + (sandbox.path() / "shared.git").string()}) {
            sandbox.write("benchtrail.toml",
                          fmt::format("[team]\npath = '{}'\nref = 'runs'\n", path));
            const Outcome outcome = sandbox.run({"sync"});
            QCOMPARE(outcome.exitCode, 0);
            VERIFY_CONTAINS(outcome.err, "no branch runs yet");
        }
    }

    void aPublishedRunIsImportedWithNothingLost()
    {
        Sandbox sandbox;
        git({"init", "--quiet", "--bare", "team.git"});
        sandbox.importCsv("commit,branch,benchmark,value,unit,status\nz,,a,0.1,ms,\nz,,a,0."
                          "30000000000000004,ms,\nm,,a,,ms,failed\nb,,a,3,ms,\nq,topic,a,4,ms,\n");
        sandbox.write("job_summary.json", R"({"dispatch_summary": [["sdxl", "unet", 12, 10]]})");
        sandbox.write("base.json", benchmarkJson({{"g", 1}}));
        sandbox.write("head.json", benchmarkJson({{"g", 2}}));
        sandbox.json({"import", "job_summary.json", "--commit", "b", "--machine", "mi300"});
        sandbox.json(
            {"import", "head.json", "--commit", "pr", "--pr", "7", "--base", "main=base.json"});
        sandbox.json({"publish", "team.git"});
        sandbox.json({"import", "team.git", "--ref", "benchtrail-results", "--db", "copy.db"});
        for (std::vector<std::string> command : {std::vector<std::string>{"export"},
                                                 {"series"},
                                                 {"compare", "pr", "--markdown"},
                                                 {"compare", "b", "--against", "golden"}}) {
            const std::string original = sandbox.run(command).out;
            command.insert(command.end(), {"--db", "copy.db"});
            QVERIFY(!original.empty());
            QCOMPARE(sandbox.run(command).out, original);
        }
        QCOMPARE(sandbox.json({"sync"})["runs_added"], 0);
    }

    void aCloneIsLeftAloneAndAnUnreachableRemoteLosesNothing()
    {
        const Sandbox sandbox;
        ScratchRepository("origin.git").commit("main", "Start", {{"file.txt", "one"}});
        git({"clone", "--quiet", "origin.git", "work"});
        sandbox.write("work/file.txt", "staged");
        git({"-C", "work", "add", "file.txt"});
        const std::string index = readFile("work/.git/index");
        const Member runner(sandbox, "mi300");
        runner.measure("abc0001", 1);
        fs::rename("origin.git", "away.git");
        const Outcome offline = sandbox.run({"publish", "work", "--db", runner.database()});
        QCOMPARE(offline.exitCode, 3);
        VERIFY_CONTAINS(offline.err, "nothing is lost");
        fs::rename("away.git", "origin.git");
        QCOMPARE(runner.json({"publish", "work"})["runs_published"], 1);
        QCOMPARE(readFile("work/.git/index"), index);
        QCOMPARE(git({"-C", "work", "branch", "--format=%(refname:short)"}), "main\n");
        QCOMPARE(git({"-C", "origin.git", "rev-list", "--count", "benchtrail-results"}), "1\n");
        QCOMPARE(
            sandbox.run({"publish", "work", "--ref=--force", "--db", runner.database()}).exitCode,
            2);
    }

    void sixteenPublishersLoseAndDuplicateNothingEvenIfSomeAreKilled()
    {
        constexpr int count = 16;
        const Sandbox sandbox;
        git({"init", "--quiet", "--bare", "team.git"});
        std::array<QProcess, count> processes;
        const auto start = [&](int i) {
            startBenchtrail(processes.at(static_cast<std::size_t>(i)),
                            {"publish", "team.git", "--db", QString("runner%1/results.db").arg(i)});
        };
        for (int i = 0; i < count; ++i) {
            for (const char *commit : {"abc0001", "abc0002"})
                Member(sandbox, fmt::format("runner{}", i)).measure(commit, i + 1);
        }
        for (int i = 0; i < count; ++i)
            start(i);
        for (int i = 0; i < count; i += 3) {
            QTest::qWait(60);
            processes.at(static_cast<std::size_t>(i)).kill();
            processes.at(static_cast<std::size_t>(i)).waitForFinished();
            start(i);
        }
        for (QProcess &process : processes) {
            QVERIFY(process.state() == QProcess::NotRunning || process.waitForFinished(200'000));
            QVERIFY2(process.exitCode() == 0, process.readAllStandardError());
        }
        QCOMPARE(occurrences(
                     git({"-C", "team.git", "ls-tree", "-r", "--name-only", "benchtrail-results"}),
                     "runs/"),
                 2U * count);
        QCOMPARE(sandbox.json({"import", "team.git", "--ref", "benchtrail-results"})["runs_added"],
                 2 * count);
        git({"-C", "team.git", "fsck", "--no-dangling"});
    }
};

REGISTER_TEST(PublishTest);

#include "PublishTest.moc"
