#include "model/config/Project.h"
#include "model/store/GoldenHistory.h"
#include "tests/support/Commands.h"
#include "tests/support/Rendering.h"
#include "tests/support/Replacing.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

QJsonValue goldenRows(const Sandbox &sandbox, std::vector<std::string> arguments)
{
    arguments.insert(arguments.begin(), {"--against", "golden"});
    return comparedRows(sandbox, std::move(arguments));
}

} // namespace

class GoldensTest : public QObject
{
    Q_OBJECT

private slots:
    void anAcceptedValueIsQuietAndTheNextStepIsNot()
    {
        Sandbox sandbox;
        const char *csv =
            "commit,benchmark,value,unit\nc1,a,100,ms\nc2,a,120,ms\nc3,a,120,ms\nc4,a,135,ms\n";
        sandbox.importCsv(csv);
        QCOMPARE(sandbox.run({"accept", "c1"}).exitCode, 0);
        QCOMPARE(sandbox.run({"compare", "c2", "--fail-on", "golden"}).exitCode, 1);
        QCOMPARE(fields(sandbox.json({"findings"})["findings"], "commit"), "c2");
        QCOMPARE(sandbox.run({"accept", "c2", "--reason", "Safer \"math\""}).exitCode, 0);
        VERIFY_CONTAINS(readFile(goldensFileName),
                        "\n\"a\".latency.default = { value = \"120 ms\", reason = \"Safer "
                        "\\\"math\\\"\", tolerance = \"10%\" }\n");

        std::filesystem::remove_all(".benchtrail");
        sandbox.importCsv(csv);
        QCOMPARE(outputOf(sandbox, {"compare", "c3", "--against", "golden", "--quiet-if-clean"}),
                 "");
        QCOMPARE(fields(goldenRows(sandbox, {"c4"}), "change"), "0.125");
        const QJsonValue findings = sandbox.json({"findings"}).value("findings");
        QCOMPARE(fields(findings, "type") + " " + fields(findings, "commit") + " "
                     + fields(findings, "before"),
                 "golden c4 0.12");
        QCOMPARE(fields(goldenRows(sandbox, {"c1"}), "slack"), "true");
    }

    void acceptingTouchesOnlyItsOwnLines()
    {
        const Sandbox sandbox;
        const std::string text = "# Ours\n\"a\".size.m = { value = \"1 MB\" } # keep\n\n# About "
                                 "ü\n\"ü\".latency.m = {value=\"0.1 s\",tolerance=\"3%\"}\n";
        sandbox.write(goldensFileName, text);
        QCOMPARE(
            sandbox.run({"accept", "--set", "ü:latency:m=278ms", "--set", "b:c=1:dispatches:m=12"})
                .exitCode,
            0);
        const std::string expected =
            replacedOnce(replacedOnce(text, "0.1 s", "278 ms"), "keep\n",
                         "keep\n\"b:c=1\".dispatches.m = { value = \"12\", tolerance = \"0%\" }\n");
        QCOMPARE(readFile(goldensFileName), expected);
        for (const char *bad : {"ü:latency:m=278", "ü:latency:m=3MB", "latency=1s"})
            QCOMPARE(sandbox.run({"accept", "--set", "a:size:m=2MB", "--set", bad}).exitCode, 2);
        QCOMPARE(readFile(goldensFileName), expected);
        QVERIFY(!std::filesystem::exists(".benchtrail"));
    }

    void theCommandInTheCommentWorksInABareCheckout()
    {
        const Sandbox sandbox;
        const auto rows = [](const char *time, int dispatches) {
            return fmt::format("benchmark,metric,value,unit,machine\nit's "
                               "$a|`b`,latency,{},ms,ci:1\n-b,dispatches,{},,ci:1\n",
                               time, dispatches);
        };
        sandbox.write("before.csv", rows("100", 10));
        sandbox.write("after.csv", rows("130.00001", 11));
        sandbox.run({"accept", "before.csv"});
        const Outcome comment = sandbox.run(
            {"compare", "after.csv", "--against", "golden", "--markdown", "--fail-on", "golden"});
        QCOMPARE(comment.exitCode, 1);
        QCOMPARE(occurrences(renderMarkdown(comment.out), "<pre>"), 1U);
        const auto start = comment.out.find("benchtrail accept");
        const std::string command =
            comment.out.substr(start, comment.out.find("\n```", start) - start);
        const ProcessOutcome accepted = runScript(replacedOnce(command, "benchtrail", "\"$0\""));
        QVERIFY2(accepted.succeeded(), accepted.err.c_str());
        QCOMPARE(fields(goldenRows(sandbox, {"after.csv"}), "verdict"), "unchanged unchanged");
    }

    void aGoldenThatMatchesNoSeriesTripsTheGate()
    {
        Sandbox sandbox;
        sandbox.importCsv("commit,benchmark,value,unit\nc1,a,1,s\nc1,b,1,s\nc2,a,1,s\n");
        sandbox.run({"accept", "c1"});
        QCOMPARE(sandbox.run({"compare", "c2", "--fail-on", "golden"}).exitCode, 0);
        sandbox.run({"accept", "--set", "typo:latency:default=1s"});
        const Outcome outcome = sandbox.run({"compare", "c2", "--fail-on", "golden"});
        QCOMPARE(outcome.exitCode, 1);
        VERIFY_CONTAINS(outcome.out, "this golden matches no series");
    }

    void ireesFilesAreReadWithItsRulesAndEditedInPlace()
    {
        const Sandbox sandbox;
        const std::string suites = "tests/external/iree-test-suites/";
        const std::map<std::string, std::string> files = {
            {suites + "torch_models/sdxl/clip_benchmark_mi325.json",
             "{\n  \"type\" : \"benchmark\",\n  \"golden_time_ms\" : 10.0\n}\n"},
            {suites + "torch_models/sdxl/clip_compstat_gfx942.json",
             "{\"golden_dispatch_count\": 790}"},
            {suites + "sharktank_models/benchmarks/sdxl/vae_rocm.json",
             "{\"golden_time_tolerance_multiplier\": {\"mi325\": 1.3}, \"golden_time_ms\": "
             "{\"mi325\": 10}}"},
            {".github/workflows/pkgci_regression_test.yml",
             "steps:\n  - name: SDXL (mi325)\n    run: |\n      pytest "
             "--goldentime-rocm-punet-int8-ms 10 \\\n"
             "        --goldentime-tolerance-multiplier=1.1 --rocm-chip gfx942\n      # "
             "--goldensize-rocm-old-bytes 1\n"}};
        for (const auto &[path, text] : files)
            sandbox.write(path, text);
        std::string csv = "machine,benchmark,metric,value,unit\ngfx942,sdxl/clip,dispatches,791,\n";
        for (const char *name : {"clip", "vae", "punet_int8"})
            csv += fmt::format("ci-mi325,sdxl/{0},latency,11,ms\nci-mi325,sdxl/"
                               "{0},latency,12,ms\nci-mi325,sdxl/{0},latency,16,ms\n",
                               name);
        sandbox.write("head.csv", csv);

        // The suites judge different statistics. The samples' minimum is exactly 1.1 times the
        // golden, and their mean is exactly 1.3 times.
        const QJsonValue rows = goldenRows(sandbox, {"head.csv"});
        QCOMPARE(fields(rows, "benchmark"), "sdxl/punet_int8 sdxl/clip sdxl/vae sdxl/clip");
        QCOMPARE(fields(rows, "verdict"), "regression regression unchanged unchanged");
        QCOMPARE(sandbox.run({"accept", "head.csv"}).exitCode, 0);
        const std::vector<std::pair<const char *, const char *>> edits = {
            {"ms 10", "ms 13"}, {": 10}", ": 13}"}, {"10.0", "11"}, {"790", "791"}};
        auto edit = edits.begin();
        for (const auto &[path, text] : files) {
            QCOMPARE(readFile(path), replacedOnce(text, edit->first, edit->second));
            ++edit;
        }
        QVERIFY(!std::filesystem::exists(goldensFileName));
    }

    void aSummaryCarriesItsGoldensAndTheLastRetryDecides()
    {
        const Sandbox sandbox;
        sandbox.write(
            "torch.json",
            R"j({"benchmark": {"headers": ["Name", "Current Time (ms)", "Golden Time (ms)", "Tolerance Factor", "Status"], "rows": [
["a.json", "20", "10", "1.1", "FAILED"], ["a.json", "20", "10", "1.1", "FAILED"], ["a.json", "10.5", "10", "1.1", "PASSED"],
["b.json", "10", "10", "1.1", "PASSED"], ["b.json", "12", "10", "1.1", "FAILED"]]}})j");
        sandbox.write(
            "shark.json",
            R"({"time_summary": [["s", "c", "10.5", 10]], "dispatch_summary": [["s", "c", 177, 176]]})");
        sandbox.json({"import", "torch.json", "shark.json", "--commit", "c1"});
        const QJsonValue rows = goldenRows(sandbox, {"c1"});
        QCOMPARE(fields(rows, "benchmark"), "b s/c s/c a");
        QCOMPARE(fields(rows, "verdict"), "regression regression inconclusive unchanged");
        QCOMPARE(fields(sandbox.json({"findings"})["findings"], "type"), "golden golden");
    }

    void goldensAreThoseOfTheHeadAndHaveAHistory()
    {
        Sandbox sandbox;
        ScratchRepository source("source.git");
        const auto goldens = [](const char *value) {
            return std::map<std::string, std::string>{
                {goldensFileName,
                 fmt::format("a.latency.default = {{ value = \"{}\" }}\n", value)}};
        };
        const std::string first = source.commit("main", "A", goldens("100 ms"));
        source.commit("main", "Broken", {{goldensFileName, "a.latency ="}});
        const std::string second = source.commit("main", "B", goldens("200 ms"));
        sandbox.importCsv("benchmark,value,unit\na,150,ms\n",
                          {"--commit", first, "--source", "source.git"});
        sandbox.importCsv("benchmark,value,unit\na,199,ms\n", {"--commit", second});
        source.commit("main", "Removed", {{goldensFileName, ""}});
        QCOMPARE(fields(goldenRows(sandbox, {first}), "base"), "0.1");
        QCOMPARE(fields(goldenRows(sandbox, {second}), "base"), "0.2");

        Store store(findProject("."), IfMissing::Fail);
        std::string history;
        for (const GoldenStep &step :
             loadGoldenHistory(store, {.key = {"a", "latency", "default"}}))
            history += fmt::format("{}:{} ", step.position, step.value.value_or(0));
        QCOMPARE(history, "0:0.1 2:0.2 3:0 ");
    }

    void acceptNamesImpossibleAndDoubtfulValues()
    {
        const Sandbox sandbox;
        VERIFY_CONTAINS(sandbox.run({"accept", "--set", "a:latency:m=-2ms"}).err,
                        "cannot be negative");
        VERIFY_CONTAINS(sandbox.run({"accept", "--set", "a:dispatches:m=2.5"}).err, "whole number");
        VERIFY_CONTAINS(sandbox.run({"accept", "--set", "a:latency:m=278"}).err, "read as 278.0 s");
        VERIFY_CONTAINS(sandbox.run({"accept", "--set", "aa:latency:m=278ms"}).err,
                        "aa had no golden");
    }
};

REGISTER_TEST(GoldensTest);
#include "GoldensTest.moc"
