#include "tests/importers/Reading.h"
#include "tests/support/Commands.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

class GpuFormatsTest : public QObject
{
    Q_OBJECT

private slots:
    void gcpResultsTakeTheirDeviceAsTheMachine()
    {
        const std::string json = R"json({"commit": "abc1234", "benchmarks": [
{"info": {"name": "Net(tflite) [hip] with zeros @ box[gpu]"}, "metrics": {
 "real_time": {"mean": 2000000, "median": 1, "unit": "ns"}, "device_memory": {"peak": 64, "unit": "bytes"}}},
{"benchmark_info": {"name": "Old @ phone"}, "results": [{"real_time": 3, "time_unit": "ms"},
 {"run_type": "aggregate", "aggregate_name": "stddev", "real_time": 9, "time_unit": "ms"}]}]})json";
        QCOMPARE(resultsOf(json),
                 "box[gpu] Net(tflite) [hip] with zeros latency 0.002 s lower\n"
                 "box[gpu] Net(tflite) [hip] with zeros peak_device_memory 64 B lower\n"
                 "phone Old latency 0.003 s lower\n");
        QCOMPARE(runsOf(json)[0].commit.name, "abc1234");
    }

    void gcpCompileStatisticsBelongToTheirTarget()
    {
        QCOMPARE(resultsOf(R"({"commit": "<unknown>", "compilation_statistics": [{
"compilation_info": {"name": "Net", "target_arch": "[rdna3]"}, "compilation_time_ms": 1500,
"module_component_sizes": {"file_bytes": 900}, "ir_stats": {"stream_dispatch_count": 12}}]})"),
                 "rdna3 Net size 900 B lower\n"
                 "rdna3 Net compile_time 1.5 s lower\n"
                 "rdna3 Net dispatches 12 count lower\n");
    }

    void syclCsvTakesItsMachineAndTimeFromItsTree()
    {
        const std::string csv = "TestCase,Mean,Median,StdDev,Min,Max,Type\n"
                                "Launch(n=1),7.5,6.5,900.1%,5,16,[CPU],[us]\n"
                                "Copy(n=1),3,2.5,1%,1,4,[GPU],bw [GB/s]\n"
                                "Launch(n=2),ERROR,ERROR,ERROR,ERROR,ERROR,ERROR,ERROR\n"
                                "Copy(n=2),NO_SUPPORT (API),NO_SUPPORT (API),,,,,\n";
        const std::string path = "opencl-gpu/box/ulls/ulls-20250102_030405.csv";
        QCOMPARE(resultsOf(csv, {}, path),
                 "opencl-gpu/box Launch(n=1) latency 6.5e-06 s lower\n"
                 "opencl-gpu/box Copy(n=1) bandwidth 2.5e+09 B/s higher\n"
                 "opencl-gpu/box Launch(n=2) latency failed s lower\n"
                 "opencl-gpu/box Copy(n=2) bandwidth skipped B/s higher\n");
        QCOMPARE(isoTime(runsOf(csv, {}, path)[0].time.value()), "2025-01-02T03:04:05Z");
        QVERIFY(runsOf("TestCase,Median\r\nLaunch(n=1),6.5\r\n").empty());
    }

    void flyDslCsvHasRatesAndGaps()
    {
        QCOMPARE(resultsOf("op,shape,dtype,tbps,tflops,status\ngemm,8x8,fp8,0.5,12,ok\r\nnorm,8,"
                           "f16,skip,skip,skip\r\nmoe,4,f16,-,-,missing\r\n"),
                 "default gemm/8x8/fp8 throughput 1.2e+13 FLOP/s higher\n"
                 "default gemm/8x8/fp8 bandwidth 5e+11 B/s higher\n"
                 "default norm/8/f16 throughput skipped FLOP/s higher\n"
                 "default moe/4/f16 throughput failed FLOP/s higher\n");
    }

    void allReduceKeepsTheAggregate()
    {
        QCOMPARE(resultsOf("rank,shape,dtype,world_size,mode,max_error,avg_time_us,kernel_name\n"
                           "0,\"(2, 8)\",f16,8,graph,0,40,k\naggregate,\"(2, "
                           "8)\",f16,8,graph,0,42,k\naggregate,4,f16,8,graph,0,nan,k\n"),
                 "default allreduce/(2, 8)/f16/world_size=8/graph latency 4.2e-05 s lower\n"
                 "default allreduce/4/f16/world_size=8/graph latency failed s lower\n");
    }

    void blasBenchKeepsTheBestSolutionOfEachProblem()
    {
        const std::string header = "transA,transB,batch_count,m,n,k,lda,stride_a,d_type,avg-MCLK,"
                                   "hipblaslt-Gflops,hipblaslt-GB/s,us,CPU-us,atol\n";
        const std::string text =
            "hipBLASLt git version: abc1234-dirty\nDevice ID 0 : Card X gfx942:xnack-\n[0]:"
            + header + "  T,N,1,4,8,16,16,64,f16,900,10,1,20,99,1e-5\n[1]:" + header
            + "  T,N,1,4,8,16,16,64,f16,901,20,2,10,99,1e-5\nWinner:\n[1]:" + header
            + "  T,N,1,4,8,16,16,64,f16,901,20,2,10,99,1e-5\n[0]:" + header
            + "  T,N,1,4,8,16,32,64,f16,900,10,1,20,99,failed\n";
        QCOMPARE(resultsOf(text),
                 "Card X gfx942 hipblaslt/TN 4x8x16 d_type=f16 latency 1e-05 s lower\n"
                 "Card X gfx942 hipblaslt/TN 4x8x16 d_type=f16 throughput 2e+10 FLOP/s higher\n"
                 "Card X gfx942 hipblaslt/TN 4x8x16 d_type=f16 bandwidth 2.147484e+09 B/s higher\n"
                 "Card X gfx942 hipblaslt/TN 4x8x16 lda=32 d_type=f16 latency failed s lower\n");
        QCOMPARE(runsOf(text)[0].commit.name, "abc1234");
        VERIFY_CONTAINS(faultOf("[0]:" + header), "ends after a header");
        QCOMPARE(resultsOf("N,incx,rocblas-GB/s,us\n64,2, 3, 5\n"),
                 "default rocblas/64 incx=2 latency 5e-06 s lower\n"
                 "default rocblas/64 incx=2 bandwidth 3e+09 B/s higher\n");
    }

    void blasBenchSurvivesAnIndexThatIsNotClosed()
    {
        VERIFY_CONTAINS(resultsOf("[1:transA,transB,m,n,k,hipblaslt-Gflops,us\nT,N,4,8,16,10,20\n",
                                  {.format = "blas-bench"}),
                        "latency 2e-05 s");
    }

    void tensileTracksTheBestKernelOfEachSize()
    {
        QCOMPARE(
            resultsOf(
                "GFlops, SizeI, SizeJ, LDA, TotalFlops, TilesPerCu, Cijk_SB_MT8_a, Cijk_SB_MT4_b\n"
                "900, 8, 16, 8, 4096, 800, 5, 7\n901, 8, 32, 40, 8192, 800, -1, -1\n"),
            "default Cijk_SB/8x16 throughput 7e+09 FLOP/s higher\n"
            "default Cijk_SB/8x32 lda=40 throughput failed FLOP/s higher\n");
    }

    void migraphxNamesTheModelAndTheBatch()
    {
        const std::string text =
            "Summary:\ngpu::gemm: 1ms, 99%\n\nBatch size: 4\nRate: 2000 inferences/sec\n"
            "Total time: 2ms (Min: 1ms, Max: 3ms)\nTotal instructions time: 9ms\n"
            "[ MIGraphX Version: 2.12.0.abc12345 ] Complete: migraphx-driver perf m/net.onnx "
            "--fp16\n";
        QCOMPARE(resultsOf(text), "default net/fp16/batch=4 latency 0.002 s lower\n"
                                  "default net/fp16/batch=4 throughput 2000 1/s higher\n");
        const Run run = runsOf(text, {}, "PRs/PR-7/abc123/net.out")[0];
        QCOMPARE(run.commit.name, "abc12345");
        QCOMPARE(run.pullRequest.value_or(0), 7);
    }

    void rocprofVersionsAgreeOnNames()
    {
        const std::string header = "Name,Calls,TotalDurationNs,AverageNs,Percentage\n";
        for (const char *row :
             {"\"k<1, 2> [clone .kd]\",4,8000,2000,100\n", "\"k<1, 2>\",4,8000,2.0e+03,100\n"})
            QCOMPARE(resultsOf(header + row), "default k<1, 2> latency 2e-06 s lower\n"
                                              "default k<1, 2> calls 4 count lower\n");
        VERIFY_CONTAINS(resultsOf(header + "hipFree,1,5,5,100\n", {}, "1_hip_api_stats.csv"),
                        "hip_api/hipFree");
        QCOMPARE(resultsOf("Kernel_Name,Start_Timestamp,End_Timestamp\nk,99000000000000001,"
                           "99000000000000004\n"),
                 "default k latency 3e-09 s lower\n");
    }

    void aCardIsOneMachineAtAnyIndex()
    {
        const auto report = [](const char *card, int index, double seconds) {
            return fmt::format(
                R"({{"devices": [{{"id": {1}, "name": "{0}"}}], "benchmarks": [{{"name": "copy", "states": [
{{"name": "Device={1} N=8", "device": {1}, "summaries": [{{"tag": "nv/cold/sample_size", "data": []}},
 {{"tag": "nv/cold/time/gpu/mean", "data": [{{"name": "value", "value": "{2}"}}]}}]}}]}}]}})",
                card, index, seconds);
        };
        const Sandbox sandbox;
        sandbox.write("a.json", report("Card A", 4, 1));
        sandbox.write("b.json", report("Card A", 0, 2));
        sandbox.write("c.json", report("Card B", 0, 2));
        const auto verdicts = [&](const std::vector<std::string> &arguments) {
            return fields(comparedRows(sandbox, arguments), "verdict");
        };
        QCOMPARE(resultsOf(report("Card A", 4, 1)), "Card A copy/N=8 latency 1 s lower\n");
        QCOMPARE(verdicts({"a.json", "b.json"}), "regression");
        VERIFY_CONTAINS(sandbox.run({"compare", "a.json", "c.json"}).err,
                        "The base ran on Card A and the head on Card B");
        QCOMPARE(verdicts({"a.json", "c.json", "--machine", "any"}), "regression");
    }

    void nvbenchOf2021KeysStatesByName()
    {
        QCOMPARE(
            resultsOf(
                R"json({"devices": [{"id": 0, "name": "A"}], "benchmarks": [{"name": "b", "states": {
"Device=0 T=a": {"device": 0, "summaries": {"Average GPU Time (Cold)": {"value": {"value": "0.5"}}}},
"Device=0 T=b": {"device": 0, "summaries": null, "is_skipped": true, "skip_reason": "no"}}}]})json"),
            "A b/T=a latency 0.5 s lower\nA b/T=b latency skipped s lower\n");
    }
};

REGISTER_TEST(GpuFormatsTest);
#include "GpuFormatsTest.moc"
