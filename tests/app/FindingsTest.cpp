#include "tests/support/Sandbox.h"
#include "tests/support/Signals.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

class FindingsTest : public QObject
{
    Q_OBJECT

private slots:
    void rangesThatShareACommitFormOneIncident()
    {
        Sandbox sandbox;
        sandbox.write("benchtrail.toml", "source = \"source.git\"\n[pins]\nllvm = \"llvm.txt\"\n");
        ScratchRepository source("source.git");
        std::string csv = "commit,machine,benchmark,metric,value,unit\n";
        const std::vector<double> times = noisySeries({{21, 100}, {19, 112}}, 0.003);
        for (std::size_t i = 0; i < times.size(); ++i) {
            const std::string commit = source.commit("main", fmt::format("Change {}", i),
                                                     {{"llvm.txt", i < 21 ? "20.1" : "21.0"}});
            if (i < 19 || i > 21)
                csv += fmt::format("{0},x,unet,latency,{1},ms\n{0},x,unet,dispatches,{2},\n",
                                   commit, times[i], i < 21 ? 50 : 55);
            if (i < 20 || i > 23)
                csv += fmt::format("{},y,unet,latency,{},ms\n", commit, times[i]);
        }
        sandbox.importCsv(csv);
        const QJsonArray incidents = sandbox.json({"findings"})["incidents"].toArray();
        QCOMPARE(incidents.size(), 1);
        const QJsonObject incident = incidents[0].toObject();
        QCOMPARE(incident["findings"].toArray().size(), 3);
        QCOMPARE(fields(incident["suspects"], "subject"), "Change 21 Change 20 Change 22");
        QCOMPARE(fields(incident["suspects"], "measured"), "false false true");
        QCOMPARE(fields(incident["evidence"], "kind"), "dispatches_moved pin_moved");
        VERIFY_CONTAINS(sandbox.run({"findings"}).out,
                        "The llvm pin moved in this range, from 20.1 to 21.0.");
    }

    void theMachineItsDriverAndTheBenchmarkAreSuspectsToo()
    {
        const Sandbox sandbox;
        const std::vector<double> noise = noisySeries({{30, 1}}, 0.003);
        for (std::size_t i = 0; i < noise.size(); ++i) {
            for (const std::string machine : {"x", "y"}) {
                const bool hasMoved = machine == "x" && i >= 15;
                std::string results;
                for (const char *name : {"a", "b", "c"})
                    results += fmt::format(
                        R"({}{{"label": "{}", "value": {}, "unit": "ms", "git_hash": "v{:d}"}})",
                        results.empty() ? "" : ",", name, noise[i] * (hasMoved ? 2 : 1), hasMoved);
                sandbox.write(
                    fmt::format("in/{}-{}.json", i, machine),
                    fmt::format(
                        R"({{"name": "{}", "git_hash": "c{}", "compute_runtime": "25.{:d}", "results": [{}]}})",
                        machine, i, hasMoved, results));
            }
        }
        sandbox.json({"import", "in"});
        const QJsonValue evidence = sandbox.json({"findings"}).value("incidents")[0]["evidence"];
        QCOMPARE(fields(evidence, "kind"), "one_machine revision_changed driver_changed");
        VERIFY_CONTAINS(fields(evidence, "reading"), "The driver of x changed from 25.0 to 25.1.");
    }

    void seriesReportsTheNoiseAndTryingAThresholdStoresNothing()
    {
        Sandbox sandbox;
        std::string csv = "commit,benchmark,value,unit\n";
        int number = 0;
        for (const double value : noisySeries({{30, 100}, {60, 115}}, 0.02))
            csv += fmt::format("c{},a,{},ms\n", number++, value);
        sandbox.importCsv(csv);
        const QJsonValue series = sandbox.json({"series"}).value("series")[0];
        QVERIFY(std::abs(series["noise"].toDouble() - 0.02) < 0.006);
        QVERIFY(series["smallest_change"].toDouble() > 3 * series["noise"].toDouble());

        const std::string before = readFile(".benchtrail/results.db");
        const auto commitsWith = [&](const char *threshold) {
            return fields(sandbox.json({"findings", "--threshold", threshold})["findings"],
                          "commit");
        };
        QCOMPARE(commitsWith("10%"), "c30");
        QCOMPARE(commitsWith("20%"), "");
        QCOMPARE(commitsWith("30ms"), "");
        QVERIFY(readFile(".benchtrail/results.db") == before);
    }
};

REGISTER_TEST(FindingsTest);
#include "FindingsTest.moc"
