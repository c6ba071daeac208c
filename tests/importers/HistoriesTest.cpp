#include "model/base/Text.h"
#include "tests/support/Commands.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <QJsonArray>
#include <QProcess>
#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

std::map<std::string, std::string> resultAt(const std::string &commit, double milliseconds)
{
    return {{commit + ".json",
             benchmarkJson({{"a", milliseconds}}, fmt::format(R"("commit": "{}")", commit))}};
}

QString urlOf(const Sandbox &sandbox, const char *repository)
{
    return QString::fromStdString("file://" + (sandbox.path() / repository).string());
}

/// Returns one record of FlyDSL's history.json. `rest` holds its further members.
std::string record(const char *op, int job, const char *commit, const char *rest)
{
    return fmt::format(
        R"({{"op": "{}", "shape": "8", "dtype": "f16", "metric": "TFLOPS", "status": "ok", "run_id": {},
"runner": "box", "ts": "2026-01-0{}T00:00:00Z", "commit": "{}", {}}})",
        op, job, job, commit, rest);
}

} // namespace

/// Importing from archives, URLs, clones of every kind and rolling history files.
class HistoriesTest : public QObject
{
    Q_OBJECT

private slots:
    void anArchiveIsReadLikeAFolder()
    {
        const Sandbox sandbox;
        sandbox.write("out/mi\u00e9/c1.json", benchmarkJson({{"a", 1}}));
        sandbox.write("out/mi\u00e9/cut.json", "{\"benchmarks\": [");
        sandbox.write("out/notes.txt", "hello");
        QCOMPARE(QProcess::execute("tar", {"czf", "out.tar.gz", "out"}), 0);
        runGit({"init", "--quiet", "work"});
        std::filesystem::rename("out.tar.gz", "work/out.tar.gz");
        runGit({"-C", "work", "add", "."});
        runGit({"-C", "work", "-c", "user.name=A", "-c", "user.email=a@test.example", "-c",
                "commit.gpgsign=false", "commit", "--quiet", "-m", "x"});
        runGit({"-C", "work", "archive", "-o", "../nested.zip", "HEAD"});
        const QJsonObject summary =
            sandbox.json({"import", "nested.zip", "--path-pattern", "{machine}/{commit}.json"});
        QCOMPARE(summary["files_skipped"], 2);
        QCOMPARE(summary["files_damaged"], 1);
        QCOMPARE(sandbox.exported("machine") + " " + sandbox.exported("commit"), "mi\u00e9 c1");

        sandbox.write("cut.zip", readFile("nested.zip").substr(0, 100));
        const Outcome cut = sandbox.run({"import", "cut.zip"});
        QCOMPARE(cut.exitCode, 2);
        VERIFY_CONTAINS(cut.err, "the archive is damaged");
    }

    void aCompressedFileIsTheSameRun()
    {
        const Sandbox sandbox;
        sandbox.write("a.json", resultAt("c1", 1).begin()->second);
        sandbox.json({"import", "a.json"});
        QCOMPARE(QProcess::execute("gzip", {"a.json"}), 0);
        QCOMPARE(sandbox.json({"import", "a.json.gz"})["runs_known"], 1);
        QCOMPARE(sandbox.exported("samples"), "1");
    }

    void syncFollowsAUrlThroughAForcedPush()
    {
        const Sandbox sandbox;
        ScratchRepository results("r.git");
        const std::string first = results.commit("data", "Results", resultAt("c1", 1));
        results.commit("data", "Results", resultAt("c2", 2));
        const std::string url = urlOf(sandbox, "r.git").toStdString();
        QCOMPARE(sandbox.json({"import", url, "--ref", "data", "--dry-run"})["runs_added"], 2);
        QVERIFY(!std::filesystem::exists(".benchtrail"));
        sandbox.json({"import", url, "--ref", "data"});
        results.setRef("refs/heads/data", first);
        results.commit("data", "Results", resultAt("c3", 3));
        QCOMPARE(sandbox.json({"sync", "--no-fetch"})["runs_added"], 0);
        QCOMPARE(sandbox.json({"sync"})["runs_added"], 1);
        QCOMPARE(sandbox.exported("commit"), "c1 c2 c3");
        QCOMPARE(sandbox.run({"import", url, "--ref", "none"}).exitCode, 2);
    }

    void clonesOfEveryKindAreReadOrExplained()
    {
        const Sandbox sandbox;
        ScratchRepository results("r.git");
        results.commit("main", "Results", {{"a.json", resultAt("c1", 1).begin()->second}});
        results.commit("main", "Results", {{"a.json", resultAt("c2", 2).begin()->second}});
        runGit({"-C", "r.git", "config", "uploadpack.allowFilter", "true"});
        const auto read = [&](const char *clone) {
            return sandbox.run({"import", clone, "--ref", "main"}).err;
        };

        runGit({"clone", "--quiet", "--depth=1", urlOf(sandbox, "r.git"), "shallow"});
        runGit({"-C", "shallow", "worktree", "add", "--quiet", "--detach", "../linked"});
        VERIFY_CONTAINS(read("linked"), "is a shallow clone");
        runGit({"clone", "--quiet", "--filter=blob:none", urlOf(sandbox, "r.git"), "blobless"});
        VERIFY_CONTAINS(read("blobless"), "this partial clone lacks the file");
        runGit({"clone", "--quiet", "--filter=tree:0", urlOf(sandbox, "r.git"), "treeless"});
        VERIFY_CONTAINS(read("treeless"), "Clone without --filter");
        runGit({"init", "--quiet", "--object-format=sha256", "long"});
        VERIFY_CONTAINS(read("long"), "SHA-256");
        QCOMPARE(sandbox.exported("commit"), "c2");

        runGit({"-C", "shallow", "fetch", "--quiet", "--unshallow"});
        QCOMPARE(read("linked"), "");
        QCOMPARE(sandbox.exported("commit"), "c1 c2");
    }

    void entriesTrimmedFromALargeRollingFileAreRecovered()
    {
        const Sandbox sandbox;
        ScratchRepository results("r.git");
        const std::string padding(30'000, 'x');
        for (const int first : {0, 500}) {
            std::vector<std::string> entries;
            for (int i = first; i < first + 1000; ++i)
                entries.push_back(fmt::format(
                    R"({{"commit": {{"id": "c{}"}}, "date": {}, "benches": [{{"name": "a", "value": 1, "unit": "s", "extra": "{}"}}]}})",
                    i, 1'700'000'000 + i, padding));
            results.commit(
                "pages", "Update",
                {{"data.js", fmt::format(R"(window.BENCHMARK_DATA = {{"entries": {{"s": [{}]}}}})",
                                         joined(entries, ",\n"))}});
        }
        QCOMPARE(sandbox.json({"import", "r.git", "--ref", "pages"})["runs_added"], 1500);
        QCOMPARE(sandbox.exported("samples"), joined(std::vector<std::string>(1500, "1"), " "));
    }

    void aFlyDslJobIsStoredOnceWithItsPullRequestAndBaselines()
    {
        const Sandbox sandbox;
        ScratchRepository results("r.git");
        const auto version = [&](const std::vector<std::string> &records) {
            results.commit(
                "data", "Update",
                {{"history.json", fmt::format(R"({{"records": [{}]}})", joined(records, ",\n"))}});
        };
        const std::string onMain = record("gemm", 1, "c1", R"("value": 100, "pr": null)");
        version(
            {onMain,
             record(
                 "gemm", 2, "p1",
                 R"("value": 60, "pr": 7, "vs_main": {"label": "main", "baseline": 80}, "vs_tag": {"tag": "v1", "baseline": 60})")});
        version({onMain, record("gemm", 2, "p1", R"("value": 60, "pr": null)"),
                 record("norm", 2, "p1", R"("value": 5, "pr": null)"),
                 record("gemm", 3, "p2", R"("value": 70, "pr": null)")});
        QCOMPARE(sandbox.json({"import", "r.git", "--ref", "data"})["runs_added"], 3);
        QCOMPARE(sandbox.exported("samples"), "1 1 1 1");
        QCOMPARE(sandbox.exported("commit", "gemm*") + " " + sandbox.exported("on_main", "gemm*"),
                 "c1 p2 p1 true true false");
        const QJsonArray comparisons = sandbox.json({"compare", "p1"})["comparisons"].toArray();
        QCOMPARE(fields(comparisons, "against"), "main tag");
        QCOMPARE(fields(comparisons.at(0)["rows"], "change"), "-0.25 null");

        sandbox.write("main.txt", "c0\nc1\n");
        sandbox.json({"import", "r.git", "--ref", "data", "--main-commits", "main.txt"});
        QCOMPARE(sandbox.exported("on_main", "gemm*"), "true false false");
    }

    void aListOfCommitsStandsInForAClone()
    {
        Sandbox sandbox;
        const std::string csv = "commit,date,benchmark,value\nabc123,2025-01-01,a,1\nabd123,2025-"
                                "01-02,a,1\nabe123,2025-01-03,a,1\n";
        sandbox.write("dated.csv", "Commit;Date\nabc1234;2024-03-01\nabe1234;2024-02-01\n");
        sandbox.importCsv(csv, {"--main-commits", "dated.csv"});
        QCOMPARE(sandbox.exported("commit") + " " + sandbox.exported("on_main"),
                 "abe1234 abc1234 abd123 true true false");

        sandbox.write("log.txt", "abe123 Third, and last\nabd123 Second\nabc123 First\n");
        VERIFY_CONTAINS(
            sandbox.run({"import", "results-1.csv", "--main-commits", "log.txt", "--db", "log.db"})
                .err,
            "--reverse");
        sandbox.write("log.txt", "abc123\nabd123\n");
        sandbox.json({"sync", "--db", "log.db"});
        QCOMPARE(fields(sandbox.json({"export", "--db", "log.db"})["points"], "on_main"),
                 "true true false");
        QCOMPARE(
            sandbox.run({"import", "results-1.csv", "--main-commits", "log.txt", "--source", "."})
                .exitCode,
            2);
    }

    void bzip2IsReadAtEveryLevel()
    {
        const Sandbox sandbox;
        sandbox.write("a.csv", "benchmark,value,unit\na,1,ms\n");
        if (!runScript("tar cf a.tar a.csv && for level in 1 2 3 4 5 6 7 8 9; do bzip2 -c -$level "
                       "a.csv >$level.csv.bz2 && bzip2 -c -$level a.tar >$level.tar.bz2; done")
                 .succeeded())
            QSKIP("there is no bzip2");
        for (int level = 1; level <= 9; ++level) {
            for (const char *kind : {"csv", "tar"})
                QCOMPARE(sandbox.json({"import", fmt::format("{}.{}.bz2", level, kind), "--commit",
                                       fmt::format("{}{}", kind, level)})["runs_added"],
                         1);
        }
    }
};

REGISTER_TEST(HistoriesTest);
#include "HistoriesTest.moc"
