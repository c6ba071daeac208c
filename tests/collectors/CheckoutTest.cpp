#include "importers/git/Remote.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "tests/collectors/Tools.h"
#include "tests/support/KernelSamples.h"
#include "tests/support/Test.h"

#include <QJsonArray>

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;
namespace fs = std::filesystem;

namespace {

std::string suiteOf(const std::string &script)
{
    return fmt::format("[[suites]]\nname='s'\ngpu='none'\ncommand=['sh', '-c', '{}']\n", script);
}

/// A project whose submodule third_party/llvm has the results. The submodule's origin is gone.
struct WithSubmodule : Sandbox
{
    explicit WithSubmodule(const std::string &script = "cat third_party/llvm/stats.csv")
    {
        const ScratchFolder origin;
        git({"init", "--quiet", origin.path()});
        writeFile(origin.path() / "stats.csv", dispatches(100));
        commitAll("Start", origin.path());
        initRepository();
        write("benchtrail.toml", suiteOf(script));
        git({"-c", "protocol.file.allow=always", "submodule", "--quiet", "add", origin.path(),
             inner});
        good = commitAll("Add LLVM");
    }

    std::string commitInside(const std::string &subject, int count) const
    {
        write(inner + "/stats.csv", dispatches(count));
        return commitAll(subject, inner);
    }

    std::string inner = "third_party/llvm";
    std::string good;
};

} // namespace

class CheckoutTest : public QObject
{
    Q_OBJECT

private slots:
    void everyVariableOfAHookIsKnown()
    {
        const std::string listed = git({"rev-parse", "--local-env-vars"});
        for (const std::string_view name : split(listed, '\n'))
            QVERIFY2(std::ranges::count(repositoryVariables(), name) == 1, listed.c_str());
    }

    void aHookInALinkedWorktreeLeavesItAlone()
    {
        const Sandbox box;
        initRepository();
        box.write("benchtrail.toml", suiteOf("git reset -q --hard && git show HEAD:stats.csv")
                                         + "prepare=['git', 'checkout', '--detach']\n");
        box.write("stats.csv", dispatches(10));
        commitAll("Ten");
        box.write("stats.csv", dispatches(12));
        commitAll("Twelve");
        git({"worktree", "add", "--quiet", "-b", "work", "linked"});
        box.write(".git/hooks/post-commit",
                  fmt::format("#!/bin/sh\n{} ab HEAD~2 HEAD~1 >{} 2>&1\n",
                              shellQuoted(siblingProgram("benchtrail").string()),
                              shellQuoted((box.path() / "log").string())));
        fs::permissions(".git/hooks/post-commit", fs::perms::owner_all);
        box.write("linked/stats.csv", "work in progress");
        git({"-C", "linked", "commit", "--quiet", "--allow-empty", "-m", "Mine"});

        VERIFY_CONTAINS(readFile("log"), "10 → 12");
        QCOMPARE(git({"-C", "linked", "log", "-1", "--format=%D %s"}), "HEAD -> work Mine");
        QCOMPARE(git({"-C", "linked", "diff", "--cached"}), "");
        QCOMPARE(readFile("linked/stats.csv"), "work in progress");
    }

    void hooksForAllRepositoriesDoNotRunInTheClones()
    {
        const Sandbox box;
        initRepository();
        box.write("benchtrail.toml", suiteOf("cat stats.csv"));
        box.write("stats.csv", dispatches(10));
        commitAll("Ten");
        box.write("hooks/post-checkout",
                  "#!/bin/sh\ntouch " + shellQuoted((box.path() / "ran").string()));
        fs::permissions("hooks/post-checkout", fs::perms::owner_all);
        box.write("gitconfig", "[core]\nhooksPath = " + (box.path() / "hooks").string());
        const Environment global(Variables{{"GIT_CONFIG_GLOBAL", box.path() / "gitconfig"}});
        box.json({"ab", "HEAD", "HEAD"});
        QVERIFY(!fs::exists("ran"));
    }

    void aPartialCloneFetchesTheFilesThatItLacks_data()
    {
        QTest::addColumn<QString>("history");
        QTest::newRow("whole") << "--single-branch";
        QTest::newRow("shallow") << "--depth=7";
    }

    void aPartialCloneFetchesTheFilesThatItLacks()
    {
        QFETCH(QString, history);
        const Sandbox box;
        ScratchRepository origin("origin.git");
        std::vector<std::string> commits(8);
        for (int i = 0; std::string & commit : commits) {
            commit =
                origin.commit("main", "Commit",
                              {{"stats.csv", dispatches(i < 5 ? 100 : 130)
                                                 + std::string(static_cast<std::size_t>(i), '\n')},
                               {"benchtrail.toml", suiteOf("cat stats.csv")}});
            ++i;
        }
        git({"-C", "origin.git", "config", "uploadpack.allowFilter", "true"});
        git({"clone", "--quiet", "--filter=blob:none", history.toStdString(),
             "file://" + (box.path() / "origin.git").string(), "clone"});
        fs::current_path("clone");
        const std::string objects = git({"count-objects", "-v"});
        QCOMPARE(box.json({"bisect", commits[1], "main"})["commit"].toString().toStdString(),
                 commits[5]);
        QCOMPARE(git({"count-objects", "-v"}), objects);
    }

    void bisectGoesOnInsideASubmoduleWithNoNetwork()
    {
        const WithSubmodule box;
        std::vector<std::string> inner(32);
        for (int i = 0; std::string & commit : inner) {
            ++i;
            commit = box.commitInside(fmt::format("Inner {}", i), i < 21 ? 100 : 130);
        }
        const std::string outer = commitAll("Move the pin");
        commitAll("Later");

        const Outcome outcome = box.run({"bisect", box.good, "HEAD"});
        VERIFY_CONTAINS(outcome.out, outer + " Move the pin");
        VERIFY_CONTAINS(outcome.out, inner[20] + " Inner 21");
        QCOMPARE(box.exported("value"), "100 130 130");
        QCOMPARE(git({"-C", box.inner, "rev-parse", "HEAD"}), inner.back());
        QCOMPARE(git({"status", "--porcelain"}), "");

        const QJsonObject again = box.json({"bisect", box.good, "HEAD"});
        QCOMPARE(fields(again["submodules"], "commit"), inner[20]);
        QVERIFY(!contains(fields(again["steps"], "resumed"), "false"));
    }

    void aLinkedWorktreeBorrowsTheSubmodulesOfTheMainOne()
    {
        const WithSubmodule box;
        box.commitInside("More", 130);
        commitAll("Move the pin");
        git({"worktree", "add", "--quiet", "--detach", "linked"});
        fs::current_path("linked");
        QCOMPARE(fields(box.json({"ab", "HEAD~", "HEAD"})["rows"], "head"), "130");
    }

    void aSubmoduleThatACommitLacksIsNotBuiltWithIt()
    {
        const WithSubmodule box("cat third_party/llvm/stats.csv 2>/dev/null || cat own.csv");
        box.write("own.csv", dispatches(130));
        commitAll("Nothing uses this yet");
        commitAll("Still harmless");
        git({"rm", "--quiet", box.inner});
        const std::string removal = commitAll("Remove LLVM");
        commitAll("Later");
        QCOMPARE(box.json({"bisect", box.good, "HEAD"})["commit"].toString().toStdString(),
                 removal);
        // Each clone now goes from one side of the removal to the other.
        const QJsonValue rows = box.json({"ab", "HEAD", box.good})["rows"];
        QCOMPARE(fields(rows, "base") + " " + fields(rows, "head"), "130 100");
    }

    void aSubmoduleThatTheUserLeftOutMayBeUnreachable()
    {
        const WithSubmodule box("cat own.csv");
        box.write("own.csv", dispatches(100));
        commitAll("Own results");
        git({"clone", "--quiet", ".", "without"});
        fs::current_path("without");
        const Outcome outcome = box.run({"ab", "HEAD", "HEAD"});
        QCOMPARE(outcome.exitCode, 0);
        VERIFY_CONTAINS(outcome.err, "third_party/llvm could not be fetched. It stays empty");
    }

    void anEditInANestedSubmoduleCountsWhateverGitIsToldToIgnore()
    {
        const WithSubmodule box;
        git({"-C", box.inner, "clone", "--quiet", ".", "deep"});
        box.write(box.inner + "/.gitmodules",
                  "[submodule \"deep\"]\npath = deep\nurl = ./deep\nignore = dirty\n");
        commitAll("Nest", box.inner);
        commitAll("Move the pin");
        QVERIFY(!box.json({"collect", "s"})["dirty"].toBool());
        box.write(box.inner + "/deep/stats.csv", dispatches(7));
        QVERIFY(box.json({"collect", "s"})["dirty"].toBool());
    }

    void aRepeatedBisectionRetriesSkippedCommitsAndNamesAnEarlierChange()
    {
        const Sandbox box;
        initRepository();
        box.write("benchtrail.toml", suiteOf("cat stats.csv")
                                         + "prepare=['sh', '-c', '[ ! -e fragile -o -e "
                                           "{project}/repaired ]']\n");
        std::vector<std::string> commits;
        commits.reserve(4);
        for (const int count : {100, 112, 113, 130}) {
            box.write("stats.csv", dispatches(count));
            fs::remove("fragile");
            if (count == 113)
                box.write("fragile", "");
            commits.push_back(commitAll("Commit"));
        }
        VERIFY_CONTAINS(box.run({"bisect", commits[0], "HEAD"}).out, "one of these commits");
        box.write("repaired", "");
        const std::string again = box.run({"bisect", commits[0], "HEAD"}).out;
        VERIFY_CONTAINS(again, "The first commit with the change:\n  " + commits[3]);
        VERIFY_CONTAINS(again, "Part of the change (+12.0%) came earlier");
    }

    void aPinThatDropsAFixNamesThatFix()
    {
        WithSubmodule box;
        const std::string shared = git({"-C", box.inner, "rev-parse", "HEAD"});
        const std::string fix = box.commitInside("A fix of our own", 90);
        box.good = commitAll("Carry a fix");
        git({"-C", box.inner, "checkout", "--quiet", "--detach", shared});
        box.commitInside("Upstream 1", 100);
        box.commitInside("Upstream 2", 100);
        commitAll("Move the pin");
        VERIFY_CONTAINS(box.run({"bisect", box.good, "HEAD"}).out,
                        "came with dropping this commit:\n  " + fix);
    }

    void aSubmoduleIsNotBlamedForTheOuterCommitsOwnChange()
    {
        const WithSubmodule box("cat own.csv 2>/dev/null || cat third_party/llvm/stats.csv");
        box.commitInside("Harmless", 100);
        box.write("own.csv", dispatches(130));
        const std::string outer = commitAll("Move the pin, and more");
        const QJsonObject found = box.json({"bisect", box.good, "HEAD"});
        QCOMPARE(found["commit"].toString().toStdString(), outer);
        QCOMPARE(found["submodules"].toArray().size(), 0);
    }

    void innerCommitsFromBeforeAnAdaptationAreBuiltWithTheParent()
    {
        for (const int first : {2, 4, 6}) {
            const WithSubmodule box("[ \"$(cat api 2>&-)\" = \"$(cat third_party/llvm/api 2>&-)\" "
                                    "] && cat third_party/llvm/stats.csv");
            std::vector<std::string> inner;
            for (int i = 0; i < 8; ++i) {
                if (i == 4)
                    box.write(box.inner + "/api", "new");
                inner.push_back(box.commitInside("Inner", i < first ? 100 : 130));
            }
            box.write("api", "new");
            commitAll("Move the pin, and adapt");
            const QJsonValue found = box.json({"bisect", box.good, "HEAD"})["submodules"];
            QCOMPARE(fields(found, "commit"), inner[static_cast<std::size_t>(first)]);
            QCOMPARE(fields(found, "may_be_outer"), first == 4 ? "true" : "false");
        }
    }

    void differentEditsInsideASubmoduleGetDifferentLabels()
    {
        const WithSubmodule box;
        const auto labelWith = [&](int count) {
            box.write(box.inner + "/stats.csv", dispatches(count));
            return box.json({"collect", "s"})["commit"].toString();
        };
        const QString first = labelWith(101);
        QVERIFY(first.contains("-dirty-"));
        QVERIFY(labelWith(102) != first);
        QCOMPARE(labelWith(101), first);
    }

    void collectingLeavesTheIndexOfASubmoduleAlone()
    {
        const WithSubmodule box;
        // Git wants to refresh the index when a file's time has changed and its contents have not.
        const fs::path file = box.inner + "/stats.csv";
        fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
        const fs::path index = ".git/modules/" + box.inner + "/index";
        const std::string before = readFile(index);
        QVERIFY(!box.json({"collect", "s"})["dirty"].toBool());
        QVERIFY(readFile(index) == before);
    }

    void aBisectionIsNotResumedForOtherBinaries()
    {
        const Sandbox box;
        initRepository();
        std::vector<std::string> commits(5);
        for (int i = 0; std::string & commit : commits) {
            box.write("early.hsaco", readFile(i < 1 ? goodBinary() : worseBinary()));
            box.write("late.hsaco", readFile(i < 3 ? goodBinary() : worseBinary()));
            commit = commitAll("Commit");
            ++i;
        }
        const auto culpritOf = [&](const std::string &binary) {
            box.write("benchtrail.toml", suiteOf("true") + "binaries=['" + binary + "']\n");
            return box.json({"bisect", commits[0], "HEAD"})["commit"].toString().toStdString();
        };
        QCOMPARE(culpritOf("early.hsaco"), commits[1]);
        QCOMPARE(culpritOf("late.hsaco"), commits[3]);
    }

    void aKernelThatGainsScratchIsBisectedWithNothingRun()
    {
        const Sandbox box;
        initRepository();
        box.write("benchtrail.toml", suiteOf("touch {project}/ran") + "binaries=['k.hsaco']\n");
        std::vector<std::string> commits(6);
        for (int i = 0; std::string & commit : commits) {
            box.write("k.hsaco", readFile(i++ < 3 ? goodBinary() : worseBinary()));
            commit = commitAll("Commit");
        }
        const Outcome outcome = box.run({"bisect", commits[0], "HEAD"});
        VERIFY_CONTAINS(outcome.out, "  " + commits[3]);
        VERIFY_CONTAINS(outcome.out, "B of scratch");
        VERIFY_CONTAINS(box.run({"ab", commits[0], "HEAD", "--compile-only"}).out, "B of scratch");
        QVERIFY(!fs::exists("ran"));
    }
};

REGISTER_TEST(CheckoutTest);
#include "CheckoutTest.moc"
