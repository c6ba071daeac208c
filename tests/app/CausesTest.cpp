#include "model/base/Text.h"
#include "model/results/CommitFiles.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Signals.h"
#include "tests/support/Test.h"

#include <algorithm>
#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

/// A project with a source repository and one benchmark, `conv`.
struct Team : Sandbox
{
    ScratchRepository source{"source.git"};
    std::vector<double> noise = noisySeries({{40, 1}}, 0.003);
    std::size_t runCount = 0;
    std::size_t commitCount = 0;

    std::string change(const std::string &file)
    {
        return source.commit("main", "Change", {{file, std::to_string(++commitCount)}});
    }

    void measure(const std::string &commit, double milliseconds, std::vector<std::string> flags)
    {
        flags.insert(flags.end(), {"--commit", commit, "--source", "source.git", "--tag",
                                   fmt::format("container=n{}", runCount)});
        importCsv(
            fmt::format("benchmark,value,unit\nconv,{},ms\n", milliseconds * noise[runCount++]),
            flags);
    }

    /// Measures twelve commits at 100 ms, makes one commit for each of `files`, and then measures
    /// six commits at 146 ms, starting with the last of those. Returns the hashes of the commits
    /// that changed `files`, which are the suspects.
    std::vector<std::string> stepAcross(const std::vector<std::string> &files,
                                        const std::vector<std::string> &flagsBefore = {},
                                        const std::vector<std::string> &flagsAfter = {})
    {
        for (int i = 0; i < 12; ++i)
            measure(change("src/other.cpp"), 100, flagsBefore);
        std::vector<std::string> suspects(files.size());
        std::ranges::transform(files, suspects.begin(),
                               [this](const std::string &file) { return change(file); });
        for (int i = 0; i < 6; ++i)
            measure(i == 0 ? suspects.back() : change("src/other.cpp"), 146, flagsAfter);
        return suspects;
    }

    /// Returns the first incident's cause, followed by its likely commit if it has one.
    std::string causeAndCommit() const
    {
        const QJsonValue incident = json({"triage"}).value("incidents")[0];
        return (incident["cause"].toString() + " " + incident["likely_commit"].toString())
            .trimmed()
            .toStdString();
    }

    std::string evidence() const
    {
        return fields(json({"findings"}).value("incidents")[0]["evidence"], "reading");
    }
};

} // namespace

/// An incident's cause, its likely commit and the evidence for both.
class CausesTest : public QObject
{
    Q_OBJECT

private slots:
    void aChangedToolchainIsTheCauseAndNotTheReadme()
    {
        Team team;
        team.stepAcross({"README.md"}, {"--tag", "compiler=gcc-12"}, {"--tag", "compiler=gcc-13"});
        QCOMPARE(team.causeAndCommit(), "environment");
        QCOMPARE(team.evidence(), "The tag compiler changed from gcc-12 to gcc-13.");
        VERIFY_CONTAINS(team.run({"triage", "minutes"}).out, "environment: The tag compiler");
        VERIFY_CONTAINS(team.run({"triage"}).out, "environment");
    }

    void documentationIsNeverTheCause()
    {
        Team team;
        team.stepAcross({"docs/conf.py", "README.md"});
        QCOMPARE(team.causeAndCommit(), "unknown");
        VERIFY_CONTAINS(team.evidence(), "No suspect changes more than documentation");
    }

    void theOnlySuspectIsNotLikelyIfItChangesNoCode()
    {
        Team team;
        team.stepAcross({".gitignore"});
        QCOMPARE(team.causeAndCommit(), "unknown");
        QCOMPARE(team.json({"triage", "--since", "main~6"})["incidents"].toArray().size(), 1);
        QCOMPARE(team.json({"triage", "--since", "main~5"})["incidents"].toArray().size(), 0);
    }

    void aBaselineThatMovedTooMeansTheMachine()
    {
        for (const double again : {145, 101}) {
            Team team;
            team.write("before.csv", "benchmark,value,unit\nconv,100,ms\n");
            team.write("after.csv", fmt::format("benchmark,value,unit\nconv,{},ms\n", again));
            const std::string commit = team.stepAcross(
                {"src/conv.cpp"}, {"--base", "main=before.csv"}, {"--base", "main=after.csv"})[0];
            QCOMPARE(team.causeAndCommit(), again == 145 ? "environment" : "code " + commit);
        }
    }

    void aRemeasuredReleaseIsEvidenceButARemeasuredHeadIsNot()
    {
        for (const bool hasReleaseMoved : {false, true}) {
            const Sandbox sandbox;
            std::vector<std::string> records;
            for (const double value : noisySeries({{12, 100}, {6, 54}}, 0.003))
                records.push_back(fmt::format(
                    R"({{"op": "a", "shape": "1", "dtype": "f", "metric": "TFLOPS", "value": {0},
                        "commit": "abc{1:04}", "ts": "2025-01-{1:02}T10:00:00Z", "runner": "m",
                        "vs_main": {{"label": "main", "baseline": {0}}},
                        "vs_tag": {{"tag": "v1", "baseline": {2}}}}})",
                    value, records.size() + 1, 0.8 * (hasReleaseMoved ? value : 100)));
            sandbox.write("history.json", "{\"records\": [" + joined(records, ",") + "]}");
            sandbox.json({"import", "history.json"});
            QCOMPARE(fields(sandbox.json({"findings"})["incidents"], "cause"),
                     hasReleaseMoved ? "environment" : "unknown");
        }
    }

    void theSuspectThatChangesCodeIsLikelyEvenWithoutTheRepository()
    {
        Team team;
        const std::vector<std::string> suspects =
            team.stepAcross({"README.md", "src/pad.cpp", "tests/pad_test.cpp"});
        std::filesystem::rename("source.git", "gone.git");
        QCOMPARE(team.causeAndCommit(), "code " + suspects[1]);
        const QJsonValue incident = team.json({"triage"}).value("incidents")[0];
        QCOMPARE(fields(incident["suspects"], "changes"),
                 "src/pad.cpp documentation only tests/pad_test.cpp");
        const std::string report =
            team.run({"triage", "report", incident["id"].toString().toStdString()}).out;
        VERIFY_CONTAINS(report, "- Cause: code\n- Likely commit: " + suspects[1]);
    }

    void theSuspectWhoseFileNamesTheBenchmarkIsLikely()
    {
        Team team;
        const std::string named =
            team.stepAcross({"src/a.cpp", "src/ConvTiling.cpp", "src/b.cpp"})[1];
        QCOMPARE(team.causeAndCommit(), "code " + named);
        VERIFY_CONTAINS(team.evidence(), "one of 3 suspects that change code");
    }

    void aPinIsADependency()
    {
        Team team;
        team.write("benchtrail.toml", "[pins]\nllvm = \"llvm.txt\"\n");
        team.change("llvm.txt");
        const std::string bump = team.stepAcross({"src/conv.cpp", "llvm.txt", "README.md"})[1];
        QCOMPARE(team.causeAndCommit(), "dependency " + bump);
    }

    void onlyTheBenchmarksOwnFileOutweighsCode()
    {
        for (const bool isOwn : {true, false}) {
            Team team;
            const std::vector<std::string> suspects =
                team.stepAcross({"src/pad.cpp", isOwn ? "benchmarks/conv.py"
                                                      : "benchmarks/conv/conv_transpose.py"});
            QCOMPARE(team.causeAndCommit(),
                     isOwn ? "benchmark " + suspects[1] : "code " + suspects[0]);
        }
    }

    void aPathTellsWhatAFileIsFor()
    {
        const std::map<std::string, FileRole> roles = {
            {"LICENSE", FileRole::Documentation},       {"src/NOTES.MD", FileRole::Documentation},
            {"docs/src/a.js", FileRole::Documentation}, {"mkdocs.yml", FileRole::Documentation},
            {"src/doc/parser.cpp", FileRole::Code},     {".bazelrc", FileRole::Code},
            {"CMakeLists.txt", FileRole::Code},         {"src/license.cpp", FileRole::Code},
            {"src/latest.cpp", FileRole::Code},         {"src/GemmTest.cpp", FileRole::Test},
            {"src/gemm_bench.cu", FileRole::Benchmark}, {".github/ci.yml", FileRole::Automation},
            {"benchtrail.toml", FileRole::Automation}};
        for (const auto &[path, role] : roles)
            QVERIFY2(ChangedFile{path}.role() == role, path.c_str());
    }

    void whatAFileSaysOfItsMachineIsEvidence()
    {
        const Sandbox sandbox;
        const std::vector<double> values = noisySeries({{12, 1}, {8, 1.3}}, 0.003);
        for (std::size_t i = 0; i < values.size(); ++i)
            sandbox.write(
                fmt::format("in/{}.json", i),
                fmt::format(R"({{"format_version": "2", "machine": {{"name": "m", "os": "{}"}},
                              "run": {{"llvm_project_revision": "{}", "start_time": "2025-01-{:02}T10:00:00"}},
                              "tests": [{{"name": "a", "execution_time": {}}}]}})",
                            i < 12 ? "Linux 6.1" : "Linux 6.8", 100 + i, i + 1, values[i]));
        sandbox.json({"import", "in"});
        const QJsonValue incident = sandbox.json({"findings"}).value("incidents")[0];
        QCOMPARE(incident["cause"].toString(), "environment");
        VERIFY_CONTAINS(fields(incident["evidence"], "reading"), "from Linux 6.1 to Linux 6.8");
    }
};

REGISTER_TEST(CausesTest);
#include "CausesTest.moc"
