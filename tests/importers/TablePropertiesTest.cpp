#include "model/base/Files.h"
#include "model/base/Text.h"
#include "tests/importers/Reading.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

#include <QJsonArray>
#include <algorithm>
#include <numeric>
#include <random>
#include <set>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

/// The template of a synthetic table. The placeholder <n> is a row's parameter, and <time>, <whole>
/// and <rate> are its measurement. <any>, <day> and <hash> get random values: they stand for what
/// differs between two runs of the same code, and must not affect the comparison.
struct Shape
{
    QString before;
    QString row;
    QString separator;
    QString after;
};

constexpr int rowCount = 6;

QString withRandomValues(QString text, std::mt19937 &dice)
{
    for (const QString mark : {"<any>", "<day>", "<hash>"}) {
        for (auto at = text.indexOf(mark); at >= 0; at = text.indexOf(mark)) {
            const std::string value = mark == "<any>" ? std::to_string(11 + dice() % 88)
                                      : mark == "<day>"
                                          ? std::to_string(1 + dice() % 9)
                                          : fmt::format("{:08x}{:08x}", dice(), dice());
            text.replace(at, mark.size(), QString::fromStdString(value));
        }
    }
    return text;
}

int parameterOf(int row)
{
    return 11 + 12 * row;
}

/// Fills in the template, with the rows in random order. The row `doubled` takes twice as long.
std::string tableOf(const Shape &shape, std::optional<int> doubled, std::mt19937 &dice)
{
    std::vector<int> order(rowCount);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, dice);
    QStringList rows;
    for (const int row : order) {
        const double time = (20.25 + row) * (row == doubled ? 2 : 1);
        rows.append(QString(shape.row)
                        .replace("<n>", QString::number(parameterOf(row)))
                        .replace("<time>", QString::number(time, 'f', 3))
                        .replace("<whole>", QString::number(time * 1000, 'f', 0))
                        .replace("<rate>", QString::number(1000 / time, 'f', 3)));
    }
    return withRandomValues(shape.before + rows.join(shape.separator) + shape.after, dice)
        .toStdString();
}

} // namespace

class TablePropertiesTest : public QObject
{
    Q_OBJECT

private slots:
    void theGateTripsOnTheDoubledRowAlone_data()
    {
        QTest::addColumn<Shape>("shape");
        const auto row = [](const char *name, const Shape &shape) { QTest::newRow(name) << shape; };
        row("google-benchmark-csv 0",
            {"2026-01-0<day>T10:00:00+00:00\nRun on (2 X 2000 MHz CPU "
             "s)\nname,iterations,real_time,cpu_time,time_unit,bytes_per_second,items_per_second,"
             "label,error_occurred,error_message,\"tiles\"\n",
             "\"BM_scan/<n>\",<any>,<time>,0.5,ms,,,\"kernel <any>\",,,<any>", "\n", "\n"});
        row("google-benchmark-console 1",
            {"Run on (2 X 2000 MHz CPU s)\n------------------------------\nBenchmark   Time   CPU  "
             " Iterations UserCounters...\n------------------------------\n",
             "BM_scan/<n>   <time> ms   0.5 ms   <any> tiles=<any>k kernel <any>", "\n", "\n"});
        row("iree-kernel-benchmark 2",
            {"index,tag,name,vmfb_hash,M,N,K,dtype,tA,tB,mean_microseconds,arithmetic_intensity,"
             "tflops,ok\n",
             "<any>,square,gemm,<hash>,<n>,64,64,f16,N,T,<time>,21.5,<rate>,True", "\n", "\n"});
        row("jmh-csv 3",
            {"\"Benchmark\",\"Mode\",\"Threads\",\"Samples\",\"Score\",\"Score Error "
             "(99.9%)\",\"Unit\",\"Param: load\"\n",
             "\"demo.Scan.run\",\"avgt\",1,<any>,<time>,<any>.25,\"us/op\",0.<n>", "\n", "\n"});
        row("liger 4", {"kernel_name,kernel_provider,kernel_operation_mode,metric_name,metric_unit,"
                        "x_name,x_label,x_value,y_value_50,y_value_20,y_value_80,extra_benchmark_"
                        "config_str,gpu_name,timestamp,liger_version\n",
                        "scan,ours,forward,speed,ms,T,length,<n>,<time>,0.<any>,<any>.5,\"{"
                        "\"\"B\"\": 4}\",Demo GPU,2026-01-0<day> 10:00:00,0.<any>.1",
                        "\n", "\n"});
        row("aiter-tuned 5",
            {"gfx,cu_num,M,N,K,libtype,kernelId,splitK,us,kernelName,tflops,errRatio\n",
             "gfx942,304,<n>,64,64,ck,<any>,<day>,<time>,tile_<hash>,<rate>,0.0<any>", "\n", "\n"});
        row("aiter-summary 6", {"dtype,m,n,k,ck us,ck TFLOPS,ck err,asm us,asm err,asm/ck\n",
                                "bf16,<n>,64,64,<time>,<rate>,0.0<any>,9.5,0,0.<any>", "\n", "\n"});
        row("inductor-csv 7",
            {"dev,name,batch_size,speedup,abs_latency,calls_captured,graph_breaks\n",
             "cuda,demo_net,<n>,<rate>,<time>,<any>,<day>", "\n", "\n"});
        row("nccl-tests 8",
            {"# Collective test starting: all_reduce_perf\n#  Rank  0 Group  0 Pid <any> on host "
             "device  0 [0000:05:00] Demo GPU\n#  size count type redop root time algbw busbw "
             "#wrong time algbw busbw #wrong\n#  (B) (elements) (us) (GB/s) (GB/s) (us) (GB/s) "
             "(GB/s)\n",
             "   <n> 2 float sum -1 <time> <rate> <rate> 0 9.50 8.00 7.00 0",
             "\nhost:1:1 [0] NCCL INFO Connected\n", "\n# Avg bus bandwidth : <any>\n"});
        row("tritonbench 9",
            {"(M, N);ours-latency;ours-best_config;torch-latency\n",
             "(<n>, 64);<time> (±<day>.5%);BLOCK <any>;9.5", "\n", "\naverage;<any>.5;;9.5\n"});
        row("triton-perf-report 10", {"N,p,Ours (Time (ms)),Torch (Time (ms))\n",
                                      "64.000000,0.<n>0000,<time>,9.500000", "\n", "\n"});
        row("sweep-csv 11", {"M,tA,tB,kernel_hash,iterations,time_ms,stddev_ms\n",
                             "<n>,N,T,<hash>,<any>,<time>,0.<any>", "\n", "\n"});
        row("llama-bench 12",
            {"[",
             "{\"build_commit\": \"abc1234\", \"build_number\": <any>, \"cpu_info\": \"Demo CPU\", "
             "\"gpu_info\": \"Demo GPU\", \"model_type\": \"demo 1B\", \"n_batch\": 2048, "
             "\"new_setting\": <n>, \"n_prompt\": 512, \"n_gen\": 0, \"test_time\": "
             "\"2026-01-0<day>T10:00:00Z\", \"avg_ns\": <time>, \"stddev_ns\": <any>, \"avg_ts\": "
             "<rate>, \"stddev_ts\": <any>.5}",
             ",\n", "]\n"});
        row("primbench 13",
            {"index,name,bytes_per_second,gib_per_second,noise_timeout,noise_percent\n",
             "<any>,\"items: <n>\",<rate>,0.<any>,<day>,0.<any>", "\n", "\n"});
        row("vllm 14",
            {"",
             "{\"date\": \"2026010<day>-100000\", \"backend\": \"vllm\", \"model_id\": \"demo\", "
             "\"num_prompts\": 8, \"max_concurrency\": <n>, \"duration\": <any>.5, \"completed\": "
             "8, \"total_output_tokens\": <any>, \"request_throughput\": <rate>, "
             "\"median_ttft_ms\": <time>, \"std_ttft_ms\": <any>.5}",
             "\n", "\n"});
        row("pytorch-v3 15",
            {"",
             "[{\"benchmark\": {\"name\": \"demo\", \"extra_info\": {\"batch\": <n>, "
             "\"description\": \"try <any>\"}}, \"model\": {\"name\": \"net\"}, \"metric\": "
             "{\"name\": \"latency(ms)\", \"benchmark_values\": [<time>]}, \"runners\": "
             "[{\"name\": \"Demo GPU\"}]}]",
             "\n", "\n"});
        row("wide-csv 16", {"name,dropout,build,time_ms,min_ms,stddev\n",
                            "attention,0.<n>,<any>,<time>,0.<any>,0.<any>", "\n", "\n"});
        row("wide-csv 17",
            {"model,M,top_k,Time (ms)\n", "moe,64.000000,<n>.000000,<time>", "\n", "\n"});
        row("csv 18",
            {"benchmark,dtype,value,unit,iterations\n", "scan,f<n>,<time>,ms,<any>", "\n", "\n"});
        row("json-lines 19", {"",
                              "{\"name\": \"scan\", \"alpha\": 0.<n>, \"checksum\": \"<hash>\", "
                              "\"time_us\": <time>}",
                              "\n", "\n"});
        row("llama-bench 20",
            {"| model | size | ngl | test | t/s |\n| --- | --: | --: | --: | --: |\n",
             "| demo 1B | 1.00 GiB | 99 | pp<n> @ d1024 | <rate> ± <day>.50 |", "\n",
             "\n\nbuild: abc1234 (<any>)\n"});
        row("llama-bench 21",
            {"build_commit,gpu_info,model_type,n_prompt,test_time,avg_ns,avg_ts,stddev_ts\n",
             "\"abc1234\",\"Demo GPU\",\"demo "
             "1B\",\"<n>\",\"2026-01-0<day>T10:00:00Z\",\"<time>\",\"<rate>\",\"<any>.5\"",
             "\n", "\n"});
        row("llama-bench 22",
            {"CREATE TABLE IF NOT EXISTS llama_bench (\n  model_type TEXT\n);\n",
             "INSERT INTO llama_bench (build_number, model_type, n_prompt, avg_ns, avg_ts) VALUES "
             "('<any>', 'demo 1B', '<n>', '<time>', '<rate>');",
             "\n", "\n"});
        row("tritonbench 23",
            {"  x_val    ours-latency    torch-latency\n-------  --------------  ---------------\n",
             "     <n>  <time> (±<day>.5%)    9.5", "\n", "\n"});
        row("primbench 24", {"{\"context\": {\"general\": {\"algorithm\": \"scan\", \"date\": "
                             "\"2026-01-0<day>T10:00:00Z\"}}, \"specializations\": [",
                             "{\"index\": <any>, \"name\": \"items: <n>\", \"bytes_per_second\": "
                             "<rate>, \"noise_percent\": 0.<any>}",
                             ",", "]}"});
        row("blas-bench 25", {"",
                              "[0]:transA,transB,m,n,k,total_gran,tiles_per_cu,num_cu's,lowest_avg_"
                              "freq,efficiency,hipblaslt-Gflops,us\n  "
                              "N,T,<n>,64,64,0.<any>,<day>.5,<any>,<any>,<any>.5,<rate>,<time>",
                              "\n", "\n"});
        row("flydsl-csv 26",
            {"op,shape,dtype,tbps,tflops,status\n", "gemm,<n>x64,f16,-,<rate>,ok", "\n", "\n"});
        row("flydsl-allreduce 27",
            {"rank,shape,dtype,max_error,avg_time_us,kernel_name\n",
             "aggregate,<n>x64,f16,0.0<any>,<time>,kernel_<any>", "\n", "\n"});
        row("tensile-csv 28", {"GFlops, SizeI, SizeJ, TotalFlops, WinnerGFlops, WinnerName\n",
                               "<any>, <n>, 64, 100, <rate>, kernel_<any>", "\n", "\n"});
        row("sycl-csv 29",
            {"TestCase,Mean,Median,StdDev,Min,Max,Type\n",
             "Copy(size=<n>),<any>.5,<time>,<any>.5%,0.5,<any>.5,[GPU],[us]", "\n", "\n"});
        row("rocprof-stats 30", {"Name,Calls,TotalDurationNs,AverageNs,Percentage\n",
                                 "scan<float, <n>>.kd,4,<any>,<time>,<day>.5", "\n", "\n"});
        row("rocprof-stats 31",
            {"Kernel_Name,Count,Sum(ns),Mean(ns),Median(ns),Pct\n",
             "scan_<n> [clone .kd],<any>,<any>.0,<any>.5,<time>,<day>.5", "\n", "\n"});
        row("rocprof-trace 32",
            {"Index,KernelName,gpu-id,grd,scr,BeginNs,EndNs\n",
             "<any>,scan_<n>.kd,<day>,<any>,<any>,900000000000000000,9000000000000<whole>", "\n",
             "\n"});
    }

    void theGateTripsOnTheDoubledRowAlone()
    {
        QFETCH(Shape, shape);
        const Sandbox sandbox;
        const std::vector<std::string> gate = {"compare",   "base.txt",   "head.txt",  "--json",
                                               "--fail-on", "regression", "--fail-on", "missing"};
        for (unsigned seed = 1; seed <= 8; ++seed) {
            std::mt19937 dice(seed);
            const auto doubled = static_cast<int>(dice() % rowCount);
            const std::string base = tableOf(shape, {}, dice);
            QCOMPARE(runsOf(base).at(0).origin.format,
                     std::string(split(QTest::currentDataTag(), ' ').front()));
            sandbox.write("base.txt", base);
            sandbox.write("head.txt", tableOf(shape, {}, dice));
            const Outcome same = sandbox.run(gate);
            QVERIFY2(same.exitCode == 0, (same.out + same.err).c_str());

            sandbox.write("head.txt", tableOf(shape, doubled, dice));
            const Outcome outcome = sandbox.run(gate);
            QVERIFY2(outcome.exitCode == 1, (outcome.out + outcome.err).c_str());
            std::set<QString> regressed;
            const QJsonArray rows =
                outcome.json()["comparisons"].toArray()[0].toObject()["rows"].toArray();
            for (const QJsonValue row : rows) {
                if (row["verdict"] == "regression")
                    regressed.insert(row["benchmark"].toString());
                else
                    QVERIFY2(row["verdict"] == "unchanged" || row["note"] == "no better direction",
                             outcome.out.c_str());
            }
            QCOMPARE(regressed.size(), 1U);
            VERIFY_CONTAINS(regressed.begin()->toStdString(), std::to_string(parameterOf(doubled)));
        }
    }
};

REGISTER_TEST(TablePropertiesTest);
#include "TablePropertiesTest.moc"
