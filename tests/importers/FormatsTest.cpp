#include "importers/RunReader.h"
#include "model/base/Text.h"
#include "tests/importers/Reading.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

const char *const torchSummary = R"json({
"benchmark": {"headers": ["Name", "Current Time (ms)", "Golden Time (ms)", "Status"], "rows": [
  ["sdxl/clip_benchmark_mi325.json", "9.5", "7.0", "FAILED"],
  ["sdxl/clip_benchmark_cpu.json", "150.0", "N/A", "PASSED"],
  ["llama/decode_benchmark_seq128_mi325_data_tiling.json", "N/A", "6.0", "FAILED"]]},
"compstat": {"headers": ["Name", "Golden Dispatch Count", "Current Dispatch Count", "Golden Binary Size (bytes)", "Current Binary Size (bytes)", "Status"],
  "rows": [["sdxl/clip_compstat_gfx942.json", 800, 790, "N/A", 462000, "PASSED"],
           ["llama/compstat_gfx942_data_tiling.json", 1, 1744, 1, 3300000, "FAILED"]]}})json";

} // namespace

class FormatsTest : public QObject
{
    Q_OBJECT

private slots:
    void googleBenchmarkRowsOfEveryKind()
    {
        QCOMPARE(resultsOf(R"({"context": {}, "benchmarks": [
{"name": "r", "run_name": "r", "run_type": "iteration", "real_time": 2, "cpu_time": 1, "time_unit": "us", "dispatches": 12, "bytes_per_second": 8},
{"name": "r", "run_name": "r", "run_type": "iteration", "real_time": 4, "time_unit": "us"},
{"name": "r_mean", "run_name": "r", "run_type": "aggregate", "aggregate_name": "mean", "real_time": 3, "time_unit": "us"},
{"name": "r_stddev", "run_name": "r", "run_type": "aggregate", "aggregate_name": "stddev", "real_time": 1, "time_unit": "us", "dispatches": 0},
{"name": "g_mean", "run_name": "g", "run_type": "aggregate", "aggregate_name": "mean", "real_time": 9, "time_unit": "s"},
{"name": "g_median", "run_name": "g", "run_type": "aggregate", "aggregate_name": "median", "real_time": 7, "time_unit": "s"},
{"name": "g_cv", "run_name": "g", "run_type": "aggregate", "aggregate_name": "cv", "real_time": 0.1, "time_unit": "s"},
{"name": "c_BigO", "run_name": "c", "run_type": "aggregate", "aggregate_name": "BigO", "real_coefficient": 1, "time_unit": "ns"},
{"name": "c_RMS", "run_name": "c", "run_type": "aggregate", "aggregate_name": "RMS", "rms": 0.1},
{"name": "e", "run_name": "e", "error_occurred": true, "error_message": "NaN", "real_time": 0, "time_unit": "ns"},
{"name": "s", "run_name": "s", "skipped": true, "real_time": 0, "time_unit": "ns"},
{"name": "x_mean", "run_name": "x_mean", "run_type": "iteration", "real_time": 1, "time_unit": "s", "size": 64, "a": NaN, "b": -Infinity, "c": inf},
{"name": "Dup", "family_index": 6, "real_time": 1, "time_unit": "s"},
{"name": "Dup", "family_index": 7, "real_time": 2, "time_unit": "s"}]})"),
                 "default r latency 2e-06,4e-06 s lower\ndefault r cpu_time 1e-06 s none\ndefault "
                 "r dispatches 12 count lower\n"
                 "default r bandwidth 8 B/s higher\ndefault g latency 7 s lower\ndefault e latency "
                 "failed s lower\n"
                 "default s latency skipped s lower\ndefault x_mean latency 1 s lower\ndefault "
                 "x_mean size_counter 64  none\n"
                 "default Dup latency 1 s lower\ndefault Dup (2) latency 2 s lower\n");
    }

    void oldGoogleBenchmarkAggregatesGoBySuffix()
    {
        QCOMPARE(resultsOf(R"({"context": {"date": "2018-06-13 13:02:42"}, "benchmarks": [
{"name": "a", "real_time": 1, "time_unit": "s"}, {"name": "a_mean", "real_time": 5, "time_unit": "s"},
{"name": "a_stddev", "real_time": 6, "time_unit": "s"}, {"name": "running_mean", "real_time": 2, "time_unit": "s"}]})"),
                 "default a latency 1 s lower\ndefault running_mean latency 2 s lower\n");
    }

    void theBenchmarkFlagNamesOneAndPrefixesSeveral()
    {
        QCOMPARE(resultsOf(benchmarkJson({{"BM_main", 1}}), {.benchmark = "unet"}),
                 "default unet latency 0.001 s lower\n");
        QCOMPARE(resultsOf(benchmarkJson({{"a", 1}, {"b", 2}}), {.benchmark = "unet"}),
                 "default unet/a latency 0.001 s lower\ndefault unet/b latency 0.002 s lower\n");
    }

    void aPathPatternRanksBelowFlagsAndTheFilesCommit()
    {
        const Mapping mapping{.pathPattern = "{machine}/{benchmark}/{commit}.json"};
        const Run run =
            runsOf(benchmarkJson({{"BM_main", 1}}), mapping, "mi300/sdxl/unet/ABC1234.json").at(0);
        QCOMPARE(run.machine + " " + run.results[0].benchmark + " " + run.commit.name,
                 "mi300 sdxl/unet abc1234");
        const Run stated =
            runsOf(benchmarkJson({{"a", 1}}, R"("gitrev": "fed4321")"),
                   {.pathPattern = mapping.pathPattern, .machine = "mine"}, "m/b/abc1234.json")
                .at(0);
        QCOMPARE(stated.machine + " " + stated.commit.name, "mine fed4321");
        VERIFY_CONTAINS(errorOf([&] {
                            runsOf(benchmarkJson({{"a", 1}}), mapping, "loose.json");
                        }),
                        "does not match --path-pattern");
    }

    void torchModelsSummariesJoinByModelAndKeepDevicesApart()
    {
        const std::string compiled =
            "gfx942 sdxl/clip dispatches 790 count lower\ngfx942 llama_data_tiling dispatches 1744 "
            "count lower\n"
            "gfx942 sdxl/clip size 462000 B lower\ngfx942 llama_data_tiling size 3300000 B lower\n";
        const auto expected = [&](const char *cpu, const char *card) {
            return fmt::format(
                "{0} sdxl/clip latency 0.15 s lower\n{1}{2} sdxl/clip latency 0.0095 s lower\n{2} "
                "llama/decode_seq128_data_tiling latency failed s lower\n",
                cpu, compiled, card);
        };
        QCOMPARE(resultsOf(torchSummary), expected("cpu", "mi325"));
        QCOMPARE(resultsOf(torchSummary, {.machine = "ci"}), expected("ci/cpu", "ci"));
        QCOMPARE(runsOf(torchSummary).back().results[0].tags.at("name"),
                 "sdxl/clip_benchmark_mi325.json");
    }

    void compileMetricsAreShownBesideTheirCards()
    {
        const Sandbox sandbox;
        sandbox.write("job_summary.json", torchSummary);
        const std::string markdown =
            sandbox.run({"compare", "job_summary.json", "job_summary.json", "--markdown"}).out;
        VERIFY_CONTAINS(markdown, "| `mi325` | 9.500 ms | 790 | 462.0 kB |");
        VERIFY_CONTAINS(markdown, "| `cpu` | 150.0 ms |  |  |");
        VERIFY_CONTAINS(markdown, "too) | – | – |");
    }

    void sharktankRetriesAreSamples()
    {
        QCOMPARE(
            resultsOf(
                R"({"time_summary": [["sdxl", "vae", "61.5", 60], ["sdxl ", " vae", "60.5", 60]], "dispatch_summary": [["sdxl", "vae", 177, 176]],
                               "size_summary": [["sdxl", "vae", 421000, 430000]]})"),
            "default sdxl/vae latency 0.0615,0.0605 s lower\ndefault sdxl/vae dispatches 177 count "
            "lower\ndefault sdxl/vae size 421000 B lower\n");
    }

    void compileStatisticsTakeTheNameThatIsGiven()
    {
        const char *statistics =
            R"({"stream-aggregate": {"execution": {"transient-memory-size": 4096, "dispatch-count": 792}}})";
        QCOMPARE(resultsOf(statistics, {.benchmark = "clip"}),
                 "default clip dispatches 792 count lower\ndefault clip transient_memory_size 4096 "
                 "B lower\n");
        VERIFY_CONTAINS(resultsOf(statistics, {}, "sdxl/vae/compilation_info.json"),
                        "default sdxl/vae dispatches 792");
    }

    void dataJsNamesSuitesOnlyWhenThereAreSeveral()
    {
        const std::string suite =
            R"([{"commit": {"id": "abc1234", "message": "Tile\n\nbody", "timestamp": "2025-01-02T03:04:05Z", "url": "host/o/r/pull/12/commits/abc1234"},
"date": 1735790000000, "tool": "jmh", "benches": [{"name": "a", "value": "5", "unit": "ops/s"}, {"name": "b", "value": -1, "unit": "TFLOP/s"},
{"name": "c", "value": 3, "unit": "ns/op\t4 aux"}, {"name": "d", "value": 7, "unit": "widgets"}]}])";
        const std::string one = "window.BENCHMARK_DATA = {\"entries\": {\"S\": " + suite + "}};";
        QCOMPARE(resultsOf(one),
                 "default a throughput 5 1/s higher\ndefault b throughput failed FLOP/s "
                 "higher\ndefault c latency 3e-09 s lower\ndefault c aux 4 aux none\ndefault d "
                 "value 7 widgets lower\n");
        QCOMPARE(runsOf(one).at(0).commit.subject, "Tile");
        QCOMPARE(runsOf(one).at(0).pullRequest, 12);
        VERIFY_CONTAINS(resultsOf("{\"lastUpdate\": 1, \"entries\": {\"S\": " + suite
                                  + ", \"T\": " + suite + "}}"),
                        "default T/a throughput");
    }

    void syclRunsAreJsonInsideAString()
    {
        const QString run =
            R"({"name": "Baseline_PVC", "hostname": "h1", "git_hash": "abc1234", "date": "2025-03-20T17:02:16.158040+00:00", "results": [
{"label": "submit", "value": 20, "unit": "μs", "lower_is_better": true}, {"label": "copy", "value": 3, "unit": "bw GB/s", "lower_is_better": true},
{"label": "broken", "value": 0, "unit": "ms", "passed": false}]})";
        const std::string expected =
            "Baseline_PVC submit latency 2e-05 s lower\nBaseline_PVC copy bandwidth 3e+09 B/s "
            "higher\nBaseline_PVC broken latency failed s lower\n";
        QCOMPARE(resultsOf('"'
                           + QString(run).replace('"', "\\\"").replace('\n', "\\n").toStdString()
                           + '"'),
                 expected);
        QCOMPARE(resultsOf("{\"runs\": [" + run.toStdString() + "]}"), expected);
    }

    void csvIsReadWithAnySeparatorAndNumberStyle()
    {
        for (const std::string &csv :
             {std::string("benchmark,value,unit\n\"a,b\",1250.5,ms\n"),
              std::string("\xEF\xBB\xBFValue (ms), Benchmark\r\n\r\n\"1,250.5\",\"a,b\"\r\n"),
              std::string("Nightly results\n;;\nbenchmark;value;unit\na,b;1.250,5;ms\n"),
              std::string("benchmark\tvalue\na,b\t1 250.5 ms\n")})
            QCOMPARE(resultsOf(csv), "default a,b latency 1.2505 s lower\n");
    }

    void jsonIsReadInUtf16AndAmongLogLines()
    {
        const std::string json = benchmarkJson({{"a", 1}});
        const QString wide = QString::fromStdString(json);
        const std::string utf16 =
            "\xFF\xFE" + std::string(reinterpret_cast<const char *>(wide.utf16()), 2 * json.size());
        for (const std::string &text : {utf16, "[INFO] starting\n" + json + "done\n",
                                        benchmarkJson({{"a", 1}}, "\"note\": \"\x1b[1m\"")})
            QCOMPARE(resultsOf(text), "default a latency 0.001 s lower\n");
    }

    void damageIsNamedWithItsLineAndCause()
    {
        const std::string whole = benchmarkJson({{"a", 1}, {"b", 2}});
        const auto edited = [&](const char *from, const char *to) {
            return std::string(whole).replace(whole.rfind(from), std::string_view(from).size(), to);
        };
        VERIFY_CONTAINS(faultOf(whole.substr(0, whole.size() - 9)),
                        "file.json:4: the file ends in the middle");
        VERIFY_CONTAINS(faultOf(edited("2,", "2x,")), "file.json:4: this is not a JSON value: 2x");
        VERIFY_CONTAINS(faultOf(edited("2,", "2")), "file.json:4: this is not valid JSON");
        VERIFY_CONTAINS(faultOf(edited("2,", "\"fast\",")),
                        "file.json:4: \"real_time\" must be a number");
        VERIFY_CONTAINS(faultOf(edited("\"ms\"", "\"kg\"")),
                        "file.json:4: \"kg\" is no unit of time");
        VERIFY_CONTAINS(faultOf(whole + whole), "file.json:6: a second JSON document");
        VERIFY_CONTAINS(faultOf(""), "file.json:1: the file is empty");
        VERIFY_CONTAINS(faultOf("benchmark,value\na,1\nb,fast\n"),
                        ":3: the value \"fast\" is not a number");
        VERIFY_CONTAINS(faultOf("benchmark,value\na,1,5\n"), ":2: this row has 3 cells");
        VERIFY_CONTAINS(faultOf("benchmark;value\na;1.236\n"),
                        ":2: the value \"1.236\" could have decimals or thousands");
        VERIFY_CONTAINS(faultOf("benchmark,value,date\na,1,01/02/2024\n"),
                        ":2: the date \"01/02/2024\" is ambiguous");
    }

    void otherFilesAreNoResults()
    {
        for (const char *text : {"# Notes\n", "{\"name\": \"package\"}",
                                 "int main()\n{\n    return 0;\n}\n", "a,b\n1,2\n", ""})
            QVERIFY2(runsOf(text).empty(), text);
    }
};

REGISTER_TEST(FormatsTest);
#include "FormatsTest.moc"
