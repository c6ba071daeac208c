#include "model/base/Files.h"
#include "model/base/Text.h"
#include "tests/collectors/Tools.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

/// A benchmark that times a chain of multiplications. It reports the fastest of many short passes,
/// which a busy machine hardly affects.
std::string benchmarkSource(int steps)
{
    return fmt::format("#define STEPS {}\n", steps) + R"(#include <stdio.h>
#include <time.h>
static double now() { timespec t; clock_gettime(CLOCK_MONOTONIC, &t); return t.tv_sec + t.tv_nsec / 1e9; }
int main() {
    double best = 1;
    unsigned long long x = 1;
    for (int pass = 0; pass < 100; ++pass) {
        const double start = now();
        for (int i = 0; i < STEPS; ++i) { x = x * x + 1; asm volatile("" : "+r"(x)); }
        const double seconds = now() - start;
        best = seconds < best ? seconds : best;
    }
    printf("benchmark,value,unit\nchain,%.9f,s\n", best);
})";
}

std::string textOf(const QJsonObject &object, const char *key)
{
    return object[key].toString().toStdString();
}

} // namespace

class BisectTest : public QObject
{
    Q_OBJECT

private slots:
    void findsAPlantedSlowdownAmong64Commits()
    {
        const Sandbox box;
        ScratchRepository source("source");
        std::vector<std::string> commits;
        for (int i = 0; i <= 64; ++i)
            commits.push_back(source.commit(
                "main", fmt::format("Commit {}", i),
                {{"bench.cpp", i == 32 ? "broken" : benchmarkSource(i < 41 ? 50'000 : 55'000)}}));
        box.write("benchtrail.toml",
                  "source='source'\n[[suites]]\nname='chain'\ngpu='none'\nprepare=['c++', '-O2', "
                  "'bench.cpp', '-o', '{build}/bench']\ncommand=['{build}/bench']");

        const QJsonObject found = box.json({"bisect", commits.front(), "main", "--time", "40s"});
        QCOMPARE(textOf(found, "commit"), commits[41]);
        VERIFY_CONTAINS(fields(found["steps"], "side"), "skipped");
        QVERIFY(std::abs(found["rows"][0]["change"].toDouble() - 0.1) < 0.06);
        QCOMPARE(box.json({"export"}).value("points").toArray().size(),
                 found["steps"].toArray().size() + 1);

        const QJsonObject same =
            box.json({"ab", commits[7], commits[7], "--threshold", "5%", "--time", "100s"});
        QCOMPARE(fields(same["rows"], "verdict"), "unchanged");
        QCOMPARE(same["warnings"].toArray(), QJsonArray());
        QVERIFY(same["rows"][0]["confidence"].toDouble() >= 0.99);
        const QJsonObject none =
            box.json({"bisect", commits[0], commits[20], "--threshold", "5%", "--time", "100s"});
        QVERIFY(none["commit"].isNull() && none["steps"].toArray().isEmpty());
    }

    void resumesAnIncidentAndLeavesTheCheckoutAlone()
    {
        const Sandbox box;
        initRepository();
        // The launcher fails once, at commit 6, which interrupts the first bisection.
        box.write("launcher.sh", "grep -qx 6 number && [ ! -e \"$0.stopped\" ] && { touch "
                                 "\"$0.stopped\"; exit 1; }; exec \"$@\"");
        box.write("benchtrail.toml", "source='.'\n[[suites]]\nname='s'\ngpu='none'\nlauncher=['sh',"
                                     " '{project}/launcher.sh']\ncommand=['cat', 'stats.csv']");
        std::vector<std::string> commits;
        for (int i = 0; i <= 8; ++i) {
            box.write("number", std::to_string(i));
            box.write("stats.csv", dispatches(i < 6 ? 100 : 101));
            commits.push_back(commitAll("Commit"));
        }
        box.write(
            "ci.csv",
            fmt::format(
                "commit,benchmark,metric,value\n{},unet,dispatches,100\n{},unet,dispatches,101\n",
                commits[0], commits[8]));
        box.json({"import", "ci.csv"});
        box.write("stats.csv", "work in progress");

        QCOMPARE(box.run({"bisect"}).exitCode, 3);
        const QJsonObject found = box.json({"bisect", commits[3]});
        QCOMPARE(textOf(found, "commit"), commits[6]);
        QCOMPARE(fields(found["steps"], "resumed"), "true false false");
        QCOMPARE(readFile("stats.csv"), "work in progress");
        QCOMPARE(git({"rev-parse", "HEAD"}), commits[8]);
        QVERIFY(!std::filesystem::exists(".git/worktrees"));
        VERIFY_CONTAINS(box.run({"bisect", commits[8], commits[0]}).err,
                        "Give the older commit first");
    }

    void keepsSubmodulesInStep()
    {
        const Sandbox box;
        const Environment localSubmodules(
            {{"GIT_ALLOW_PROTOCOL", "file"}, {"GIT_TERMINAL_PROMPT", "0"}});
        const ScratchFolder library;
        git({"init", "--quiet", library.path()});
        writeFile(library.path() / "stats.csv", dispatches(10));
        commitAll("Ten", library.path());
        initRepository();
        box.write("benchtrail.toml",
                  "[[suites]]\nname='s'\ngpu='none'\ncommand=['cat', 'llvm/stats.csv']");
        git({"submodule", "--quiet", "add", library.path(), "llvm"});
        commitAll("Add it");
        box.write("llvm/stats.csv", dispatches(12));
        commitAll("Twelve, which only this checkout has", "llvm");
        commitAll("Move the pin");
        const QJsonValue rows = box.json({"ab", "HEAD~", "HEAD"}).value("rows");
        QCOMPARE(fields(rows, "base") + " " + fields(rows, "head") + " " + fields(rows, "verdict"),
                 "10 12 regression");
        QCOMPARE(fields(box.json({"ab", "HEAD", "HEAD~"}).value("rows"), "verdict"), "improvement");
    }
};

REGISTER_TEST(BisectTest);
#include "BisectTest.moc"
