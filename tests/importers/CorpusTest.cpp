#include "importers/files/Folder.h"
#include "model/base/Text.h"
#include "model/config/Project.h"
#include "model/store/Runs.h"
#include "model/store/sql/Database.h"
#include "tests/importers/Reading.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

/// True for the corpus's files that hold no measurement, such as goldens and indexes.
bool holdsNoResults(const std::string &path)
{
    return std::ranges::any_of(std::array{"*/iree-golden/*", "*/benchmarks.json", "*/machine.json",
                                          "*-median.csv", "*/main_commits.csv",
                                          "*/fixtures/test4_run*", "*/lnt/sample-arm*",
                                          "*/lnt/nts-run2.json"},
                               [&](const char *glob) { return matchesGlob(glob, path); });
}

std::string answerTo(const char *sql)
{
    return Database(".benchtrail/results.db", IfMissing::Fail).value<std::string>(sql).value_or("");
}

/// Counts the stored samples. A failed or skipped result has none, and counts as one.
std::size_t storedRecordCount()
{
    Store store(findProject("."), IfMissing::Fail);
    std::size_t count = 0;
    for (const RunName &name : loadRunNames(store)) {
        for (const Result &result : loadRun(store, name.id).results)
            count += std::max<std::size_t>(1, result.samples.values.size());
    }
    return count;
}

} // namespace

/// Reads the real result files and histories in the folder that BENCHTRAIL_CORPUS names.
class CorpusTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        if (m_corpus.empty())
            QSKIP("BENCHTRAIL_CORPUS names no folder of public samples");
    }

    void everyResultFileIsRead()
    {
        Warnings warnings;
        const Config config;
        const RunReader reader({}, config);
        std::vector<std::filesystem::path> files = listFiles(m_corpus / "files", warnings);
        QVERIFY(files.size() > 300);
        std::ranges::copy(listFiles(m_corpus / "more", warnings), std::back_inserter(files));
        for (const std::filesystem::path &file : files) {
            if (holdsNoResults(file.string()))
                continue;
            const auto runs = reader.read(loadInputFile(file, m_corpus), warnings);
            QVERIFY2(runs && !runs->empty(), file.c_str());
        }
    }

    void valuesAreThoseOfTheFiles_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("result");
        const auto row = [](const char *file, const char *result) {
            QTest::newRow(file) << file << result;
        };
        row("../more/aiter/a8w8_tuned_batched_gemm.csv",
            "B=16/M=32/N=1280/K=8192 bandwidth 5.00483e+12 B/s higher");
        row("../more/aiter/gemm_a8w8_blockscale_summary.csv",
            "n=12288/k=2048/ck_preshuffle=False/impl=asm latency 1.916919e-05 s lower");
        row("../more/aiter/qwen3_8b_bf16_tuned_gemm.csv",
            "bpreshuffle=False latency 3.41279e-05 s lower");
        row("../more/google-benchmark-console/generated/all-row-kinds.txt",
            "manual_time latency 0.00229,0.00224,0.00281 s lower");
        row("../more/google-benchmark-console/generated/iree-repetitions3.txt",
            "real_time throughput 1271.32,1197.84,1239.43 1/s higher");
        row("../more/google-benchmark-console/iree-debug-build.txt",
            "real_time latency 0.00022 s lower");
        row("../more/google-benchmark-csv/2020.csv", "A_create_legacy latency 0.000919894 s lower");
        row("../more/google-benchmark-csv/generated/all-row-kinds.csv", "BM_error latency failed");
        row("../more/google-benchmark-csv/generated/iree-repetitions3.csv",
            "latency 0.00137486,0.0014082,0.0013218 s lower");
        row("../more/inductor-csv/crashed.csv", "BERT_pytorch/dev=cuda latency failed");
        row("../more/inductor-csv/speedup_inductor.csv",
            "batch_size=128 latency 0.08499488,0.08510943,");
        row("../more/iree-kernel-benchmark/hipblaslt-gemm.csv",
            "M=128/N=1280/K=2048/dtype=fp16/A=N/B=T latency 1.35826e-05 s lower");
        row("../more/iree-kernel-benchmark/iree_attention.csv",
            "K2=1024/dtype=f16/B=1 throughput 3.1213e+12 FLOP/s higher");
        row("../more/iree-kernel-benchmark/iree_gemm.csv",
            "M=32000/N=1/K=5120/dtype=f16/tA=T/tB=N latency 0.00249 s lower");
        row("../more/jmh-csv/multiply-thrpt.csv", "dim=100/lib=ACM throughput 637.2816 1/s higher");
        row("../more/liger/all_benchmark_data.csv", "peak_memory 6.681788e+09 B lower");
        row("../more/llama-bench/cpu.json", "throughput 69.9559,217.05,161.041,");
        row("../more/llama-bench/cuda.csv", "latency 0.07028566 s lower");
        row("../more/llama-bench/rocm-ubatch.jsonl",
            "throughput 119.584,119.834,117.772 tokens/s higher");
        row("../more/llama-bench/rocm.log", "mmap=0 throughput 73.05 tokens/s higher");
        row("../more/nccl-tests/nccl_allreduce.log",
            "out-of-place/size=0 latency 3.52e-05,3.418e-05 s lower");
        row("../more/nccl-tests/rccl_all_reduce_mi300x.log",
            "in-place/size=8589934592 bus_bandwidth 3.1591e+11 B/s higher");
        row("../more/primbench/results.csv", "type: long long bandwidth 1.29793e+12 B/s higher");
        row("../more/primbench/results.json",
            "9070 XT copy/type: char throughput 3.7814e+11 1/s higher");
        row("../more/pytorch-v3/add_loop_inductor_dynamic_gpu.json",
            "instruction_count 4.085983e+10 count lower");
        row("../more/pytorch-v3/executorch.json", "peak_inference_mem_usage 3.332015e+08 B lower");
        row("../more/pytorch-v3/json-each-row.json",
            "device=cuda/is_dynamic=true compile_time_instruction_count 4.085983e+10");
        row("../more/rocprof-dispatches/pmc_kernel_top.csv",
            "char*, 1ul>) latency 1.122e-05 s lower");
        row("../more/rocprof-dispatches/v1_results.csv",
            "_gemm_afp4_wfp4_kernel latency 0.000761003,");
        row("../more/rocprof-dispatches/v2_results.csv",
            "_fp8_mqa_logits_kernel.kd latency 0.00012856,");
        row("../more/triton-perf-report/bench_mla_decode_without_rope.csv",
            "qk_rope_head_dim=64 throughput 2.739651e+12 FLOP/s higher");
        row("../more/triton-perf-report/rmsnorm-fwd-speed-benchmark.csv",
            "N=1024/impl=Hugging Face value 0.056832  none");
        row("../more/tritonbench/softmax.csv",
            "x_val=2240/impl=triton_softmax latency 1.1872e-05 s lower");
        row("../more/tritonbench/softmax.txt",
            "x_val=2240/impl=triton_softmax latency 1.1904e-05 s lower");
        row("../more/vllm/serve.json", "p99_ttft 0.05126946 s lower");
        row("../more/vllm/throughput.json", "throughput 1429.954 tokens/s higher");
        row("asv/v1/poplar/cc091ffc-virtualenv-py3.8-stdpopsim.json",
            "poplar benchmarks.Hudson.time_large_sample_size latency 48.78672 s lower");
        row("asv/v2/C916PXT6XW/0b09793e-virtualenv-py3.12.json",
            "DarkMatterBenchmarks.time_simulation latency 0.1369139 s lower");
        row("bencher/report_latency.json", "tests::benchmark_a latency 3.247e-06 s lower");
        row("csv-wide/sample-semicolons.csv", "metric2 value 10.43  none");
        row("flydsl/constructed/bench_main.csv",
            "gemm/16x40960x5120_tile16x128x256/fp8 throughput 1.5689e+14 FLOP/s higher");
        row("flydsl/history.first-snapshot.json",
            "mi325-1 flash_attn/B16S8192H16Hkv16D128_causal/bf16 throughput 2.684e+14 FLOP/s "
            "higher");
        row("github-action-benchmark/custom/customSmallerIsBetter_output2.json",
            "No logging latency 1.84738e-06 s lower");
        row("google-benchmark/fixtures/test5_run0.json", "BM_ManyRepetitions latency 1 s lower");
        row("hipblaslt-bench/2024_verify.txt",
            "NN 128x128x128 d_type=f32_r compute_type=f32_r latency 1.04e-05 s lower");
        row("hyperfine/1brc.json", "latency 13.14844,11.81813,9.877873 s lower");
        row("iree-constructed/gcp/benchmark-results.json", "with default latency 0.005412 s lower");
        row("iree-constructed/gcp/compile-stats-results.json", "dispatches 122 count lower");
        row("lnt/compile_submission.json",
            "(config='Debug',j=1) latency 20.3983,20.12104,19.72234 s lower");
        row("lnt/report-example.json", "benchmark2 compile_time 13.12 s lower");
        row("migraphx-perf/2.12_resnet50_tail.txt", "224/fp16/batch=64 latency 0.0716228 s lower");
        row("nvbench/legacy-2021-test_ref.json",
            "GV100 single_float64_axis/Duration=0 latency 3.754742e-06 s lower");
        row("nvbench/test_ref.json",
            "GV100 single_float64_axis/Duration=0 latency 3.922406e-06 s lower");
        row("pytest-benchmark/lagom-Linux-CPython-3.9-64bit.json",
            "test_magic latency 0.000313798 s lower");
        row("rocblas-bench/gemm_five_runs.txt",
            "rocblas/NT 8640x8640x8640 throughput 3.94416e+13 FLOP/s higher");
        row("rocprof/v3_hip_api_stats.csv", "hip_api/hipFree latency 0.0001662018 s lower");
        row("rocprof/v3_kernel_trace.csv", "latency 4.8744e-05,0.000100895");
        row("sycl-csv/constructed/header8_with_failures.csv", "wgs=1) latency 6.216e-06 s lower");
        row("tensile-csv/tensilelite_tunning_BFVF_Round2_20_CSVWinner.csv",
            "640x2048x1x2560 throughput 1.0235e+14 FLOP/s higher");
    }

    void valuesAreThoseOfTheFiles()
    {
        QFETCH(QString, file);
        QFETCH(QString, result);
        VERIFY_CONTAINS(
            resultsOf(readFile(m_corpus / "files" / file.toStdString()), {}, file.toStdString()),
            result.toStdString());
    }

    void flyDslYieldsEachRecordOnce()
    {
        const Sandbox sandbox;
        std::vector<std::string> command = {"import", m_corpus / "histories/flydsl.bundle", "--ref",
                                            "results"};
        QCOMPARE(sandbox.json(command)["runs_added"], 299);
        QCOMPARE(storedRecordCount(), 18326U);

        QCOMPARE(
            answerTo("SELECT count(*) FROM places WHERE position IS NOT NULL AND commit_id NOT IN "
                     "(SELECT commit_id FROM runs WHERE pull_request IS NULL)"),
            "0");
        command.insert(command.end(),
                       {"--main-commits", m_corpus / "files/flydsl/main_commits.csv"});
        sandbox.json(command);
        QCOMPARE(answerTo("SELECT count(DISTINCT commit_name) FROM points WHERE on_main"), "24");
    }

    void ireeAmdAieYieldsEvenTheCommitsTrimmedFromItsFile()
    {
        const Sandbox sandbox;
        std::vector<std::string> command = {"import", m_corpus / "histories/iree-amd-aie.bundle",
                                            "--ref", "results"};
        const QJsonValue added = sandbox.json(command)["runs_added"];
        QCOMPARE(answerTo("SELECT count(DISTINCT commit_name) || ' ' || max(samples) FROM points"),
                 "287 1");

        sandbox.write("benchtrail.toml",
                      "[[formats]]\nname = 'npu'\nresults = 'tests'\ncommit = "
                      "'{commit_hash}'\nmachine = '{cpu}'\n"
                      "benchmark = '{name}'\nvalue = 'time_mean'\nunit = '{time_mean_unit}'\n");
        command.insert(command.end(), {"--format", "npu"});
        QCOMPARE(sandbox.json(command)["runs_known"], added);
    }

    void syclYieldsItsRuns()
    {
        const Sandbox sandbox;
        const QJsonObject summary =
            sandbox.json({"import", m_corpus / "histories/sycl.bundle", "--ref", "results"});
        QCOMPARE(summary["files_damaged"], 0);
        QCOMPARE(fields(summary["machines"], "runs"), "141 160");
        QCOMPARE(answerTo("SELECT count(*) FROM series WHERE unit = 'B/s' AND better != 2"), "0");
    }

private:
    std::filesystem::path m_corpus = qgetenv("BENCHTRAIL_CORPUS").toStdString();
};

REGISTER_TEST(CorpusTest);
#include "CorpusTest.moc"
