#include "model/base/Files.h"
#include "model/base/Process.h"
#include "model/base/Text.h"
#include "tests/support/Answers.h"
#include "tests/support/Commands.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

#include <QJsonArray>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

std::string asv(const char *commit, const char *environment, const char *machine, double time)
{
    return fmt::format(
        R"({{"commit_hash": "{}", "env_name": "{}", "params": {{"machine": {}}}, "results": {{"b.time_a": {}}}}})",
        commit, environment, machine, time);
}

std::string entry(int commit, const std::vector<std::string> &names)
{
    std::vector<std::string> benches;
    benches.reserve(names.size());
    for (const std::string &name : names)
        benches.push_back(
            fmt::format(R"({{"name": "{}", "unit": "ms", "value": {}}})", name, 10 + commit));
    return fmt::format(
        R"({{"commit": {{"id": "c{0}"}}, "date": 170000000{0}000, "benches": [{1}]}})", commit,
        joined(benches, ","));
}

std::string dataJs(const std::vector<std::string> &first,
                   const std::vector<std::string> &second = {})
{
    return fmt::format(R"(window.BENCHMARK_DATA = {{"entries": {{"one": [{}]{}}}}})",
                       joined(first, ","),
                       second.empty() ? "" : fmt::format(R"(, "two": [{}])", joined(second, ",")));
}

/// Imports the versions of a data.js in two ways: into file.db by overwriting one file and
/// importing it each time, and into branch.db as the commits of a branch.
void importBothWays(const Sandbox &sandbox, const std::vector<std::string> &versions)
{
    ScratchRepository repository("results");
    for (const std::string &version : versions) {
        repository.commit("main", "Update", {{"data.js", version}});
        sandbox.write("data.js", version);
        sandbox.json({"import", "data.js", "--db", "file.db"});
    }
    sandbox.json({"import", "results", "--ref", "main", "--db", "branch.db"});
}

std::string exported(const Sandbox &sandbox, const char *database, const char *glob,
                     const char *field)
{
    return fields(sandbox.json({"export", glob, "--db", database})["points"], field);
}

} // namespace

/// Histories that change over time: new environments or suites, edited entries, removed benchmarks.
class WholeHistoriesTest : public QObject
{
    Q_OBJECT

private slots:
    void environmentsOfOneCommitStayApart()
    {
        const Sandbox sandbox;
        sandbox.write("r/m/aaa1111-py310.json", asv("aaa1111", "py310", "\"m\"", 1));
        sandbox.write("r/m/bbb2222-py311.json", asv("bbb2222", "py311", "\"m\"", 2));
        sandbox.json({"import", "r"});
        QCOMPARE(sandbox.exported("benchmark"), "b.time_a b.time_a");
        sandbox.write("r/m/bbb2222-py310.json", asv("bbb2222", "py310", "\"m\"", 3));
        sandbox.write("r/m/bbb2222-py312.json", asv("bbb2222", "py312", "\"m\"", 3));
        QCOMPARE(sandbox.json({"sync"})["warnings"].toArray().size(), 0);
        QCOMPARE(fields(sandbox.json({"series"})["series"], "benchmark"),
                 "b.time_a/env=py310 b.time_a/env=py311 b.time_a/env=py312");
        QCOMPARE(sandbox.exported("value"), "1 3 2 3");
        QCOMPARE(storedAnswers(sandbox), freshAnswers(sandbox, {"import", "r"}));
        const QJsonValue rows = comparedRows(sandbox, {"bbb2222", "r/m/bbb2222-py312.json"});
        QCOMPARE(fields(rows, "verdict"), "missing missing unchanged");
        sandbox.write("export.csv", sandbox.run({"export"}).out);
        QCOMPARE(sandbox.json({"import", "export.csv"})["runs_added"], 0);
    }

    void aFolderNamesTheMachineThatAFileLeavesOut()
    {
        const Sandbox sandbox;
        sandbox.write("r/m1/aaa1111-py310.json", asv("aaa1111", "py310", "null", 1));
        sandbox.write("r/m2/aaa1111-py310.json", asv("aaa1111", "py310", "null", 2));
        sandbox.json({"import", "r"});
        QCOMPARE(sandbox.exported("machine"), "m1 m2");
    }

    void anEditedDataJsDoublesNoSample()
    {
        const Sandbox sandbox;
        importBothWays(sandbox,
                       {dataJs({entry(1, {"a", "b"}), entry(2, {"a", "b"})}),
                        dataJs({entry(1, {"a"}), entry(2, {"a", "c"})}, {entry(3, {"a"})})});
        for (const char *database : {"file.db", "branch.db"})
            QCOMPARE(exported(sandbox, database, "one/a", "samples"), "1 1");
    }

    void aSecondSuiteSplitsNoHistory()
    {
        const Sandbox sandbox;
        importBothWays(sandbox, {dataJs({entry(1, {"a"}), entry(2, {"a"})}),
                                 dataJs({entry(2, {"a"}), entry(3, {"a"})}, {entry(4, {"a"})})});
        for (const char *database : {"file.db", "branch.db"}) {
            QCOMPARE(exported(sandbox, database, "*", "benchmark"), "one/a one/a one/a two/a");
            QCOMPARE(exported(sandbox, database, "*", "samples"), "1 1 1 1");
        }
    }

    void theBranchThatHoldsTheResultsIsProposed()
    {
        const Sandbox sandbox;
        ScratchRepository source("source");
        source.setRef("refs/heads/develop", source.commit("master", "Start"));
        std::string rows = "commit,benchmark,value,unit\n";
        for (int commit = 0; commit < 3; ++commit)
            rows += source.commit("develop", "Work") + ",a,1,ms\n";
        sandbox.write("a.csv", rows);
        VERIFY_CONTAINS(sandbox.run({"import", "a.csv", "--source", "source"}).err,
                        "main_branch = \"develop\"");
    }

    void aBenchmarkThatWasRemovedLeavesTheAgenda()
    {
        Sandbox sandbox;
        std::string rows = "commit,date,benchmark,value,unit,status\n";
        for (int commit = 1; commit <= 80; ++commit) {
            const std::string place = fmt::format("v{},{}", commit, 1'700'000'000 + 3600 * commit);
            const int time = commit < 12 ? 100 : 150;
            rows += commit <= 24
                        ? fmt::format("{0},removed,{1},ms,\n{0},broken,{1},ms,\n", place, time)
                        : place + ",broken,,ms,failed\n";
        }
        sandbox.importCsv(rows);
        QCOMPARE(fields(sandbox.json({"findings", "removed"})["findings"], "no_longer_measured"),
                 "true");
        QCOMPARE(fields(sandbox.json({"findings", "removed"})["incidents"], "open"), "false");
        VERIFY_CONTAINS(sandbox.run({"findings", "removed"}).out, "no longer measured");
        QCOMPARE(fields(sandbox.json({"findings", "broken"})["incidents"], "open"), "true");
    }

    void readingABranchUnderAnotherNameDoesNotUndoACorrection()
    {
        const Sandbox sandbox;
        ScratchRepository repository("results");
        for (const char *value : {"2", "2.5"})
            repository.commit(
                "main", "Update",
                {{"r.csv",
                  fmt::format("commit,date,benchmark,value\nv1,2026-01-01,a,{}\n", value)}});
        for (const char *ref : {"main", "refs/heads/main"})
            sandbox.json({"import", "results", "--ref", ref});
        QCOMPARE(sandbox.exported("value") + " " + sandbox.exported("samples"), "2.5 1");
    }

    void aCorrectionThatIsTakenBackReachesTheTeam()
    {
        const Sandbox sandbox;
        runGit({"init", "--quiet", "--bare", "team.git"});
        for (const char *value : {"2", "2.5", "2"}) {
            sandbox.write("r.csv",
                          fmt::format("commit,date,benchmark,value\nv1,2026-01-01,a,{}\n", value));
            sandbox.json({"import", "r.csv"});
            QCOMPARE(sandbox.json({"publish", "team.git", "--ref", "results"})["runs_published"],
                     1);
            sandbox.json({"import", "team.git", "--ref", "results", "--db", "other.db"});
            QCOMPARE(exported(sandbox, "other.db", "*", "value"), value);
        }
        sandbox.json({"sync"});
        QCOMPARE(sandbox.exported("value"), "2");
    }
};

REGISTER_TEST(WholeHistoriesTest);
#include "WholeHistoriesTest.moc"
