#include "model/base/Limits.h"
#include "tests/importers/Reading.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <QProcess>
#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

class GeneralFormatsTest : public QObject
{
    Q_OBJECT

private slots:
    void asvFollowsTheProductOfItsParameters()
    {
        const std::string start =
            R"({"commit_hash": "abc1234", "date": 1700000000000, "params": {"machine": "m"}, )";
        const std::string expected = "m s.time_a(1, 'x') latency 1 s lower\n"
                                     "m s.time_a(1, 'y') latency failed s lower\n"
                                     "m s.time_a(2, 'x') latency skipped s lower\n"
                                     "m s.time_a(2, 'y') latency 4 s lower\n"
                                     "m s.peakmem_a peak_memory 64 B lower\n";
        QCOMPARE(
            resultsOf(
                start
                + R"("results": {"s.time_a": {"result": [1, null, NaN, 4], "params": [["1", "2"], ["'x'", "'y'"]]}, "s.peakmem_a": 64}})"),
            expected);
        QCOMPARE(
            resultsOf(
                start
                + R"("result_columns": ["result", "params"], "results": {"s.time_a": [[1, null, NaN, 4], [["1", "2"], ["'x'", "'y'"]]], "s.peakmem_a": [[64]]}})"),
            expected);
    }

    void asvFindsUnitsInFoldersArchivesAndBranches()
    {
        const std::map<std::string, std::string> tree = {
            {"results/benchmarks.json", R"({"s.track_a": {"unit": "MB/s"}, "version": 2})"},
            {"results/m/abc-env.json",
             R"({"commit_hash": "abc1234", "params": {"machine": "m"}, "results": {"s.track_a": 3}})"}};
        const Sandbox sandbox;
        for (const auto &[path, text] : tree)
            sandbox.write(path, text);
        QCOMPARE(QProcess::execute("tar", {"czf", "tree.tgz", "results"}), 0);
        ScratchRepository("r.git").commit("data", "Results", tree);
        sandbox.json({"import", "results"});
        QCOMPARE(sandbox.json({"import", "tree.tgz"})["runs_known"], 1);
        QCOMPARE(sandbox.json({"import", "r.git", "--ref", "data"})["runs_known"], 1);
        QCOMPARE(sandbox.exported("value") + sandbox.exported("unit"), "3000000B/s");
    }

    void pytestBenchmarkGoesByFullNames()
    {
        const std::string json =
            R"json({"commit_info": {"id": "unversioned", "branch": "(unknown)"}, "benchmarks": [
{"name": "t", "fullname": "a.py::t", "params": {"n": 8}, "stats": {"median": 2, "mean": 9, "ops": 0.1}},
{"name": "t", "fullname": "b.py::t", "stats": {"median": 2, "data": [1, 2, 4]}}]})json";
        QCOMPARE(resultsOf(json),
                 "default a.py::t latency 2 s lower\ndefault b.py::t latency 1,2,4 s lower\n");
        QCOMPARE(runsOf(json)[0].commit.name + runsOf(json)[0].branch, "");
    }

    void hyperfineTimesOnlyWhatSucceeded()
    {
        QCOMPARE(resultsOf(R"({"results": [
{"command": "a", "mean": 2, "stddev": null, "times": [1, 0.1, 3], "exit_codes": [0, null, 0], "parameters": {"n": "8"}},
{"command": "b", "mean": 1, "times": [1], "exit_codes": [1]}]})"),
                 "default a/n=8 latency 1,3 s lower\ndefault b latency failed s lower\n");
    }

    void bencherKnowsItsBuiltInMeasures()
    {
        QCOMPARE(
            resultsOf(
                R"({"a": {"latency": {"value": 3000, "lower_value": 1}, "throughput": {"value": 5}, "File Size": {"value": 7}, "Blocks": {"value": 0}}})"),
            "default a latency 3e-06 s lower\n"
            "default a throughput 5 1/s higher\n"
            "default a size 7 B lower\n"
            "default a Blocks 0  none\n");
    }

    void lntVersionsAgree()
    {
        const std::string expected =
            "m a.b compile_time 2 s lower\nm a.b latency failed s lower\nm c score 7,8  higher\n";
        QCOMPARE(
            resultsOf(R"({"machine": {"name": "m"}, "run": {"llvm_project_revision": 12}, "tests": [
{"name": "a.b", "compile_time": 2, "execution_time": 0, "execution_status": 1, "hash": "ff"}, {"name": "c", "score": [7, 8]}]})"),
            expected);
        QCOMPARE(
            resultsOf(
                R"({"Machine": {"Name": "m"}, "Run": {"Info": {"tag": "nts", "run_order": "12"}}, "Tests": [
{"Name": "nts.a.b.compile", "Data": [2]}, {"Name": "nts.a.b.exec", "Data": [0]}, {"Name": "nts.a.b.exec.status", "Data": [1]},
{"Name": "nts.a.b.hash", "Data": ["ff"]}, {"Name": "nts.c.score", "Data": [7, 8]}]})"),
            expected);
    }

    void customActionInputGoesByUnit()
    {
        QCOMPARE(
            resultsOf(
                "building\n"
                R"([{"name": "a", "unit": "req/s", "value": "12.5", "range": 3}, {"name": "b", "unit": "Megabytes", "value": 2}])"),
            "default a throughput 12.5 req/s higher\ndefault b size 2000000 B lower\n");
    }

    void wideTablesHaveAColumnABenchmark()
    {
        for (const char *text :
             {"commit,build,unet (ms),gemm_GB/s,note\nc1,7,1.5,,x\nc2,8,failed,2,y\n",
              "Commit\tBuild\tunet [msec]\tgemm\nc1\t7\t1,5\tN/A\nc2\t8\tERROR\t2 GB/s\n",
              "{\"commit\": \"c1\", \"unet_ms\": 1.5}\n{\"commit\": \"c2\", \"unet_ms\": "
              "\"failed\", \"gemm (GB/s)\": 2}\n"})
            QCOMPARE(resultsOf(text), "default unet latency 0.0015 s lower\n"
                                      "default unet latency failed s lower\n"
                                      "default gemm bandwidth 2e+09 B/s higher\n");
        VERIFY_CONTAINS(faultOf("commit,a\nc1,1\nc2,slow\n"),
                        ":3: the value \"slow\" is not a number");
    }

    void aParameterIsNeverAMetric()
    {
        QCOMPARE(resultsOf("benchmark,batch,size,time (us),dispatches\nnet,8,1024,5,12\n"),
                 "default net/batch=8/size=1024 latency 5e-06 s lower\n"
                 "default net/batch=8/size=1024 dispatches 12 count lower\n");
        QCOMPARE(resultsOf("name,real_time,time_unit,bytes_per_second,score\nnet,5,ms,8,0.5\n"),
                 "default net latency 0.005 s lower\n"
                 "default net bandwidth 8 B/s higher\n"
                 "default net score 0.5  none\n");
        QCOMPARE(resultsOf("commit,llm_tokens_per_s,copy_GB_s\nc1,5,2\nTotal,5,2\n"),
                 "default llm throughput 5 tokens/s higher\n"
                 "default copy bandwidth 2e+09 B/s higher\n");
    }

    void jsonLinesAreRowsAmongLogLines()
    {
        const std::string line = R"({"benchmark": "a", "value": 2, "unit": "s"})";
        QCOMPARE(resultsOf("start\n" + line + "\r\n\nwarming up\n" + line),
                 "default a latency 2,2 s lower\n");
        QCOMPARE(resultsOf(line), "default a latency 2 s lower\n");
        VERIFY_CONTAINS(faultOf(line + "\n" + line + "\n" + line.substr(0, 20)),
                        ":3: this line ends in the middle");
        VERIFY_CONTAINS(faultOf(line + "\n" + R"({"benchmark": "a", "value": "x"})"),
                        ":2: the value \"x\"");
    }

    void datesAsPeopleWriteThem()
    {
        for (const char *date :
             {"2025-01-31 15:04", "31.01.2025 15:04:00", "1/31/2025 3:04 PM", "31/01/2025 15:04",
              "31-Jan-2025 15:04", "January 31, 2025 3:04 pm", "Fri Jan 31 16:04:00 2025 +0100",
              "Fri, 31 Jan 2025 15:04:00 GMT"})
            QCOMPARE(isoTime(runsOf(fmt::format("date;a\n{};1\n", date)).at(0).time.value()),
                     "2025-01-31T15:04:00Z");
        QCOMPARE(isoDate(runsOf("date,a\n01/02/2025,1\n13/02/2025,2\n")[0].time.value()),
                 "2025-02-01");
        VERIFY_CONTAINS(faultOf("date,a\n01/13/2025,1\n13/01/2025,2\n"), "is ambiguous");
    }

    void aTeamsOwnLayoutIsMappedInTheConfig()
    {
        const Sandbox sandbox;
        sandbox.write("benchtrail.toml", R"(
[[formats]]
name = "ours"
results = "suites.cases.*"
commit = "{build.sha}"
machine = "rack/{node}"
benchmark = "{@key}"
value = "times"
unit = "{unit}"
metrics = [{ value = "quality", metric = "psnr", better = "higher" }]
)");
        sandbox.write("a.json", R"({"build": {"sha": "c1"}, "node": 3, "unit": "ms", "suites": [
{"cases": {"a": {"times": [1, "3"], "quality": 40}, "b": {"times": null}}}]})");
        sandbox.json({"import", "a.json"});
        QCOMPARE(sandbox.exported("value"), "0.002 40 null");
        QCOMPARE(sandbox.exported("machine", "b") + sandbox.exported("commit", "b"), "rack/3c1");
        QCOMPARE(fields(sandbox.json({"series", "a"})["series"], "better"), "lower higher");

        sandbox.write("b.json", R"({"node": 3, "suites": {"cases": {"a": {"times": 1}}}})");
        VERIFY_CONTAINS(sandbox.run({"import", "b.json", "--format", "ours"}).err,
                        "b.json:1: this entry has no \"build.sha\"");
        sandbox.write("benchtrail.toml", "[[formats]]\nname = 'x'\nvalue = 'v'\ncommit = 'sha'\n");
        VERIFY_CONTAINS(sandbox.run({"import", "a.json"}).err,
                        ":4: \"commit\" must name a field in braces");
    }

    void inputPastALimitIsRefused()
    {
        VERIFY_CONTAINS(
            faultOf("benchmark,value\n" + std::string(limits::nameBytes + 1, 'n') + ",1\n"),
            "longer than 64 KiB");
        VERIFY_CONTAINS(faultOf("benchmark,value\na" + std::string(limits::cellsInRow, ',')),
                        ":2: this row has more than 100,000 cells");
        VERIFY_CONTAINS(faultOf("{\"a\":" + std::string(300, '[') + std::string(300, ']') + "}"),
                        "nested more than 200 deep");
    }
};

REGISTER_TEST(GeneralFormatsTest);
#include "GeneralFormatsTest.moc"
