#include "model/config/Project.h"
#include "model/store/Catalog.h"
#include "tests/support/Commands.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

std::string rowsAt(const std::vector<std::string> &commits)
{
    std::string csv = "commit,benchmark,value\n";
    for (const std::string &commit : commits)
        csv += commit + ",a,1\n";
    return csv;
}

} // namespace

class GitTest : public QObject
{
    Q_OBJECT

private slots:
    void everyVersionOfARollingFileIsReadOnce()
    {
        const Sandbox sandbox;
        ScratchRepository results("results.git");
        results.commit("data", "One",
                       {{"history.csv", rowsAt({"c1", "c2"})}, {"README.md", "Results"}});
        results.commit("data", "Two", {{"history.csv", rowsAt({"c2", "c3"})}});
        const auto import = [&] {
            const QJsonObject summary = sandbox.json({"import", "results.git", "--ref", "data"});
            return fmt::format("{} {} {}", summary["runs_added"].toInt(),
                               summary["runs_known"].toInt(), summary["files_skipped"].toInt());
        };
        QCOMPARE(import(), "3 0 1");
        QCOMPARE(import(), "0 3 0");
        results.commit("data", "Three", {{"history.csv", rowsAt({"c3", "c4"})}});
        QCOMPARE(import(), "1 3 0");
        QCOMPARE(sandbox.exported("commit"), "c1 c2 c3 c4");
        QCOMPARE(sandbox.exported("samples"), "1 1 1 1");
    }

    void mergedAndForcePushedResultsAreRead()
    {
        const Sandbox sandbox;
        ScratchRepository results("results.git");
        const std::string root = results.commit("data", "One", {{"1.csv", rowsAt({"c1"})}});
        results.setRef("refs/heads/side", root);
        results.commit("data", "Merge", {},
                       results.commit("side", "Two", {{"deep/2.csv", rowsAt({"c2"})}}));
        QCOMPARE(sandbox.json({"import", "results.git", "--ref", "data"})["runs_added"], 2);
        results.setRef("refs/heads/data", root);
        results.commit("data", "Three", {{"3.csv", rowsAt({"c3"})}});
        QCOMPARE(sandbox.json({"import", "results.git", "--ref", "data"})["runs_added"], 1);
        QCOMPARE(sandbox.exported("commit"), "c1 c2 c3");
    }

    void aBundleIsARepository()
    {
        const Sandbox sandbox;
        ScratchRepository("results.git").commit("data", "One", {{"1.csv", rowsAt({"c1"})}});
        runGit({"-C", "results.git", "bundle", "create", "--quiet", "../results.bundle", "data"});
        QCOMPARE(sandbox.json({"import", "results.bundle", "--ref", "data"})["runs_added"], 1);
        VERIFY_CONTAINS(sandbox.run({"import", "results.bundle", "--ref", "nope"}).err,
                        "Its branches include: data");
        VERIFY_CONTAINS(sandbox.run({"import", "results.bundle"}).err, "--ref");
    }

    void theMessageNamesTheCommitOnlyIfItIsUnambiguous()
    {
        const Sandbox sandbox;
        ScratchRepository results("results.git");
        results.commit("data", "Results of abc1234, job 123456789",
                       {{"a.json", benchmarkJson({{"a", 1}})}});
        results.commit("data", "Compare abc1234 with def5678",
                       {{"a.json", benchmarkJson({{"a", 2}})}});
        const QJsonObject summary = sandbox.json({"import", "results.git", "--ref", "data"});
        QCOMPARE(sandbox.exported("commit"), "abc1234 2023-11-15T00:13:20Z");
        VERIFY_CONTAINS(summary["warnings"][0].toString().toStdString(), "labelled by date");
    }

    void theSourceGivesOrderSubjectsAuthorsAndTags()
    {
        Sandbox sandbox;
        ScratchRepository source("source.git");
        const std::string a = source.commit("main", "First");
        const std::string b = source.commit("main", "Second");
        source.setRef("refs/tags/v1", b);
        source.setRef("refs/heads/topic", a);
        const std::string topic = source.commit("topic", "Topic");
        const std::string c = source.commit("main", "Merge", {}, topic);

        sandbox.importCsv(rowsAt({topic.substr(0, 8), c.substr(0, 8), "v1", a}));
        QCOMPARE(sandbox.importCsv("commit,benchmark,value\n" + b + ",a,3\n",
                                   {"--source", "source.git"})["order"],
                 "source");
        QCOMPARE(sandbox.exported("commit"), fmt::format("{} {} {} {}", a, b, c, topic));
        QCOMPARE(sandbox.exported("on_main"), "true true true false");
        QCOMPARE(sandbox.exported("value"), "1 2 1 1");

        std::filesystem::remove_all("source.git");
        Store store(findProject("."), IfMissing::Fail);
        const Commit second = loadTimeline(store).mainLine()[1];
        QCOMPARE(second.subject + ", " + second.author + ", " + second.tags.at(0),
                 "Second, Test author, v1");
        QCOMPARE(
            firstComparison(sandbox, {"v1"}).value("baseline")["commit"].toString().toStdString(),
            a);
    }

    void aCommitThatLeavesTheBranchIsKeptOffTheMainLine()
    {
        Sandbox sandbox;
        ScratchRepository source("source.git");
        const std::string a = source.commit("main", "First");
        const std::string amended = source.commit("main", "Second");
        sandbox.importCsv(rowsAt({a, amended}), {"--source", "source.git"});
        source.setRef("refs/heads/main", a);
        const std::string b = source.commit("main", "Second, amended");
        sandbox.importCsv(rowsAt({b}));
        QCOMPARE(sandbox.exported("commit"), fmt::format("{} {} {}", a, b, amended));
        QCOMPARE(sandbox.exported("on_main"), "true true false");
    }

    void aShallowSourceSaysSoAndHealsWhenDeepened()
    {
        Sandbox sandbox;
        ScratchRepository source("source.git");
        const std::vector<std::string> commits = {
            source.commit("main", "A"), source.commit("main", "B"), source.commit("main", "C")};
        runGit({"clone", "--quiet", "--depth", "2",
                QString::fromStdString("file://" + (sandbox.path() / "source.git").string()),
                "clone"});
        VERIFY_CONTAINS(sandbox.importCsv(rowsAt(commits), {"--source", "clone"})["warnings"][0]
                            .toString()
                            .toStdString(),
                        "git fetch --unshallow");
        QCOMPARE(sandbox.exported("on_main"), "true true false");
        runGit({"-C", "clone", "fetch", "--quiet", "--unshallow"});
        sandbox.importCsv(rowsAt(commits));
        QCOMPARE(sandbox.exported("commit"), fmt::format("{}", fmt::join(commits, " ")));
        QCOMPARE(sandbox.exported("on_main"), "true true true");
    }

    void oldRunsDoNotJoinTheCommitOfALaterMessage()
    {
        const Sandbox sandbox;
        ScratchRepository results("results.git");
        const std::string header = "date,benchmark,value\n2025-01-01,a,10\n";
        results.commit("data", "Results of aaaaaa1",
                       {{"history.csv", header}, {"new.json", benchmarkJson({{"b", 1000}})}});
        results.commit("data", "Results of aaaaaa2",
                       {{"history.csv", header + "2025-01-02,a,30\n"},
                        {"old.json", benchmarkJson({{"b", 1000}})},
                        {"new.json", benchmarkJson({{"b", 2000}})}});
        sandbox.json({"import", "results.git", "--ref", "data"});
        QCOMPARE(sandbox.exported("value"), "10 30 1 2");
    }
};

REGISTER_TEST(GitTest);
#include "GitTest.moc"
