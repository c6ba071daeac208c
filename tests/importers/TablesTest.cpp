#include "model/base/Files.h"
#include "model/base/Text.h"
#include "tests/importers/Reading.h"
#include "tests/support/Commands.h"
#include "tests/support/KernelSamples.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

#include <QJsonArray>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

std::string sample(const char *format)
{
    return readFile(samplePath(format));
}

std::string familyOf(const QJsonValue &series)
{
    std::string text = series["family"].toString().toStdString();
    const QJsonObject parameters = series["parameters"].toObject();
    for (auto entry = parameters.begin(); entry != parameters.end(); ++entry)
        text += fmt::format(" {}={}", entry.key().toStdString(),
                            entry->isString() ? "'" + entry->toString().toStdString() + "'"
                                              : fmt::format("{}", entry->toDouble()));
    return text;
}

} // namespace

class TablesTest : public QObject
{
    Q_OBJECT

private slots:
    void eachSampleGivesItsValues_data()
    {
        QTest::addColumn<QString>("result");
        const auto row = [](const char *format, const char *result) {
            QTest::newRow(format) << result;
        };
        row("google-benchmark-csv", "default BM_scan/16 latency 0.0125 s lower");
        row("google-benchmark-console", "default BM_scan/16 tiles 37000  none");
        row("iree-kernel-benchmark",
            "gemm/tag=square/M=16/N=64/K=64/dtype=f16/tA=N/tB=T latency 1.25e-05 s lower");
        row("jmh-csv", "demo.Scan.run/Mode=avgt/Threads=1/load=0.16 latency 1.25e-05 s lower");
        row("liger", "Demo GPU scan/provider=ours/mode=forward/T=16/B=4 latency 0.0125 s lower");
        row("aiter-tuned", "gfx942-304cu file/M=16/N=64/K=64 throughput 8e+13 FLOP/s higher");
        row("aiter-summary", "file/dtype=bf16/m=16/n=64/k=64/impl=asm latency 9.5e-06 s lower");
        row("inductor-csv", "demo_net/dev=cuda/batch_size=16 latency 0.0125 s lower");
        row("nccl-tests",
            "Demo GPU all_reduce/ranks=1/type=float/redop=sum/placement=in-place/size=16 "
            "bus_bandwidth 7e+09 B/s higher");
        row("tritonbench", "file/M=16/N=64/impl=ours latency 0.0125 s lower");
        row("triton-perf-report", "file/N=64/p=0.16/impl=Torch latency 0.0095 s lower");
        row("sweep-csv", "file/M=16/tA=N/tB=T latency 0.0125 s lower");
        row("llama-bench",
            "Demo GPU demo 1B/n_prompt=512/new_setting=16 throughput 80 tokens/s higher");
        row("primbench", "default items: 16 bandwidth 80 B/s higher");
        row("vllm",
            "demo/backend=vllm/num_prompts=8/max_concurrency=16 median_ttft 0.0125 s lower");
        row("pytorch-v3", "Demo GPU demo/net/batch=16 latency 0.0125 s lower");
    }

    void eachSampleGivesItsValues()
    {
        QFETCH(QString, result);
        VERIFY_CONTAINS(resultsOf(sample(QTest::currentDataTag())), result.toStdString());
    }

    void aSpreadsheetsCopyGivesTheSameResults()
    {
        for (const char *format : {"iree-kernel-benchmark", "aiter-tuned", "aiter-summary",
                                   "inductor-csv", "sweep-csv", "triton-perf-report"}) {
            const QString clean = QString::fromStdString(sample(format));
            for (const QString &saved :
                 {QString(clean).replace(',', ';').replace('.', ','),
                  QString(clean).replace(',', '\t'),
                  "Nightly results\n\n" + QString(clean).replace("\n", "\n,,\n")})
                QCOMPARE(resultsOf(saved.toStdString()), resultsOf(clean.toStdString()));
        }
        const std::string clean = sample("iree-kernel-benchmark");
        const std::string header(firstLine(clean));
        QCOMPARE(resultsOf(QString::fromStdString(header).toUpper().toStdString()
                           + clean.substr(header.size())),
                 resultsOf(clean));
    }

    void aParameterIsKnownByItsMeaning()
    {
        QCOMPARE(resultsOf("name,dropout,time_ms\na,0.0,11\na,0.1,12\na,0.5,13\n"),
                 "default a/dropout=0 latency 0.011 s lower\ndefault a/dropout=0.1 latency 0.012 s "
                 "lower\ndefault a/dropout=0.5 latency 0.013 s lower\n");
        QCOMPARE(resultsOf("name,tA,tB,us\na,N,N,1\na,N,T,2\n"),
                 "default a/tA=N/tB=N latency 1e-06 s lower\ndefault a/tA=N/tB=T latency 2e-06 s "
                 "lower\n");
        QCOMPARE(resultsOf("commit,dtype,unet_ms\nc1,f16,1\nc1,f32,2\n"),
                 "default unet/dtype=f16 latency 0.001 s lower\ndefault unet/dtype=f32 latency "
                 "0.002 s lower\n");
        QCOMPARE(resultsOf("name,runtime,time_s\na,hip,1\n"),
                 "default a/runtime=hip latency 1 s lower\n");
    }

    void aTitleThatOnlySoundsLikeAnotherRolePoolsNothing()
    {
        for (const char *table :
             {"name,hash,us\na,md5,1\na,sha1,2\n", "name,std,us\na,c++17,1\na,c++20,2\n",
              "name,index,us\na,flat,1\na,hnsw,2\n", "name,rate_hz,us\na,8000,1\na,16000,2\n",
              "name,timeout_ms,us\na,10,1\na,20,2\n", "name,max_pool_ms,avg_pool_ms\na,1,2\n"}) {
            const std::vector<Result> results = runsOf(table).at(0).results;
            QCOMPARE(results.size(), 2U);
            QVERIFY2(results[0].better == Better::Lower && results[0].samples.values.size() == 1,
                     table);
        }
        QCOMPARE(resultsOf("name,iterations,real_time,cpu_time,time_unit\nBM_reduce_sum,90,1,,"
                           "s\nBM_reduce_stddev,90,2,,s\n"),
                 "default BM_reduce_sum latency 1 s lower\ndefault BM_reduce_stddev latency 2 s "
                 "lower\n");
        QCOMPARE(resultsOf(sample("jmh-csv") + "Total,,2,74,37.5,74.5,,0.48\n"),
                 resultsOf(sample("jmh-csv")));
        const std::string record =
            R"({"completed": 1, "duration": 1, "request_throughput": 1, "input_len": )";
        VERIFY_CONTAINS(faultOf(record + "128}\n" + record + "1024}\n"),
                        "--column input_len=parameter");
    }

    void anAmbiguousColumnIsRefusedUntilASettingDecidesIt()
    {
        const Sandbox sandbox;
        sandbox.write("a.csv", "name,gamma,time_ms\na,0.25,11\na,0.75,12\n");
        const Outcome refused = sandbox.run({"import", "a.csv", "--commit", "c1"});
        QCOMPARE(refused.exitCode, 2);
        VERIFY_CONTAINS(refused.err, "a.csv:1: the column \"gamma\"");
        VERIFY_CONTAINS(refused.err, "--column gamma=parameter");
        VERIFY_CONTAINS(sandbox.run({"import", "a.csv", "--column", "gamma=input"}).err,
                        "TITLE=ROLE");
        sandbox.json({"import", "a.csv", "--commit", "c1", "--column", "Gamma=parameter"});
        QCOMPARE(sandbox.exported("benchmark"), "a/gamma=0.25 a/gamma=0.75");

        for (const char *open :
             {"name,size_bytes,us\na,8,1\na,16,2\n", "benchmark,gamma,value\na,0.5,1\na,0.7,2\n",
              "N,ours,torch\n8.000000,1.000000,2.000000\n", "name,time_ms,duration_ms\na,1,2\n"})
            VERIFY_CONTAINS(faultOf(open), "--column");
    }

    void aSettingInTheConfigRereadsItsTables()
    {
        const Sandbox sandbox;
        sandbox.write("out/c1/norm.csv", "N,Ours,Torch\n8.000000,1.500000,2.500000\n");
        sandbox.json({"import", "out", "--path-pattern", "{commit}/{benchmark}.csv"});
        QCOMPARE(sandbox.exported("metric"), "value value");
        sandbox.write(
            "benchtrail.toml",
            "[[tables]]\nfiles = 'norm.csv'\ncolumns = { Ours = 'result:ms', Torch = 'output' }\n");
        sandbox.json({"sync"});
        QCOMPARE(sandbox.exported("benchmark") + " " + sandbox.exported("value"),
                 "norm/N=8/impl=Ours 0.0015");
    }

    void aCrashedOrSkippedRowKeepsThatStatus()
    {
        const auto edited = [](const char *format, const char *from, const char *to) {
            return resultsOf(
                QString::fromStdString(sample(format)).replace(from, to).toStdString());
        };
        VERIFY_CONTAINS(edited("iree-kernel-benchmark", "80.0,True", "80.0,False"),
                        "M=16/N=64/K=64/dtype=f16/tA=N/tB=T latency failed");
        VERIFY_CONTAINS(edited("aiter-tuned", "12.5", "-1"), "M=16/N=64/K=64 throughput failed");
        VERIFY_CONTAINS(edited("nccl-tests", "80.0 0 ", "80.0 3 "),
                        "out-of-place/size=16 latency failed");
        VERIFY_CONTAINS(
            edited("nccl-tests", "12.5 80.0", "12.5 host:1:1 [0] NCCL INFO Ready\n 80.0"),
            "size=16 bandwidth 8e+10");
        VERIFY_CONTAINS(edited("tritonbench", "12.5 (±2.5%)", "CUDA OOM"),
                        "M=16/N=64/impl=ours latency failed");
        VERIFY_CONTAINS(edited("vllm", "\"completed\": 8", "\"completed\": 0"),
                        "median_ttft failed");
        VERIFY_CONTAINS(edited("google-benchmark-csv", "37,12.5,0.5,ms,,,\"kernel 37\",,,37",
                               ",,,,,,,true,\"no memory\""),
                        "BM_scan/16 latency failed");
        VERIFY_CONTAINS(edited("google-benchmark-console",
                               "12.5 ms   0.5 ms   37 tiles=37k kernel 37", "SKIPPED: 'no GPU'"),
                        "BM_scan/16 latency skipped");
    }

    void aCrashOfInductorFailsItsModelAtAnyBatchSize()
    {
        const Sandbox sandbox;
        const std::string header = "dev,name,batch_size,speedup,abs_latency\n";
        sandbox.write("base.csv", header + "cuda,net,128,1.5,80.5\ncuda,other,8,1.5,9.5\n");
        sandbox.write("head.csv", header + "cuda,net,0,0.0,0.0\ncuda,other,8,1.5,9.5\n");
        QCOMPARE(fields(comparedRows(sandbox, {"base.csv", "head.csv"}), "verdict"),
                 "failed failed unchanged unchanged");
        sandbox.json({"import", "head.csv", "--commit", "c2", "--date", "2026-01-02"});
        sandbox.json({"import", "base.csv", "--commit", "c1", "--date", "2026-01-01"});
        QCOMPARE(sandbox.exported("status", "net/dev=cuda/batch_size=128"), "ok failed ok failed");
    }

    void seriesHaveAFamilyAndParameters_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("family");
        const auto named = [](const char *name, const char *family) {
            QTest::newRow(name) << QString::fromStdString(benchmarkJson({{name, 1}})) << family;
        };
        named("scan/N:16/impl:ours", "scan N=16 impl='ours'");
        named("BM_copy<float>/1024/8/repeats:3/real_time/threads:2",
              "BM_copy<float> arg0=1024 arg1=8 threads=2");
        named("sdxl/unet", "sdxl/unet");
        named("reduce/T=I32 Elements=2^10", "reduce Elements=1024 T='I32'");
        named("hipblaslt/NT 8x16x32 alpha=2",
              "hipblaslt alpha=2 k=32 m=8 n=16 transA='N' transB='T'");
        named("Submit(api=l0 Kernels=10)", "Submit Kernels=10 api='l0'");
        named("void scan(int*, int)", "void scan(int*, int)");
        QTest::newRow("table") << "name,path,M,us\na,x/y,8,1\n"
                               << "a M=8 path='x/y'";
        QTest::newRow("pytest")
            << R"({"benchmarks": [{"name": "test_add[8-f16]", "params": {"n": 8, "dtype": "f16"}, "stats": {"median": 1}}]})"
            << "test_add dtype='f16' n=8";
        QTest::newRow("asv")
            << R"({"commit_hash": "abc1234", "params": {}, "results": {"b.time_add": {"result": [1], "params": [["8"], ["'f16'"]]}}})"
            << "b.time_add param1=8 param2='f16'";
        QTest::newRow("hyperfine")
            << R"({"results": [{"command": "make -j 4", "mean": 1, "parameters": {"jobs": "4"}}]})"
            << "make -j {jobs} jobs=4";
    }

    void seriesHaveAFamilyAndParameters()
    {
        QFETCH(QString, text);
        QFETCH(QString, family);
        const Sandbox sandbox;
        sandbox.write("file", text.toStdString());
        sandbox.json({"import", "file", "--commit", "c1"});
        QCOMPARE(familyOf(sandbox.json({"series"})["series"].toArray()[0]), family.toStdString());
        runGit({"init", "--quiet", "--bare", "team.git"});
        sandbox.json({"publish", "team.git", "--ref", "results"});
        sandbox.json({"import", "team.git", "--ref", "results", "--db", "copy.db"});
        QCOMPARE(familyOf(sandbox.json({"series", "--db", "copy.db"})["series"].toArray()[0]),
                 family.toStdString());
    }

    void namesSortNaturally()
    {
        Sandbox sandbox;
        sandbox.importCsv("commit,benchmark,value\nc1,a/128,1\nc1,a/16,1\nc1,a/1024,1\nc1,a/2,1\n");
        QCOMPARE(sandbox.exported("benchmark"), "a/2 a/16 a/128 a/1024");
    }

    void nvbenchStatesWithTheSameNameNeverPool()
    {
        const auto state = [](int time) {
            return fmt::format(
                R"({{"name": "N=8", "device": 0, "summaries": [{{"tag": "nv/cold/time/gpu/mean", "data": [{{"name": "value", "value": "{}"}}]}}]}})",
                time);
        };
        QCOMPARE(
            resultsOf(fmt::format(R"({{"benchmarks": [{{"name": "a", "states": [{}, {}, {}]}}]}})",
                                  state(1), state(1), state(2))),
            "default a/N=8 latency 1 s lower\ndefault a/N=8 (2) latency 1 s lower\ndefault a/N=8 "
            "(3) latency 2 s lower\n");
    }
};

REGISTER_TEST(TablesTest);
#include "TablesTest.moc"
