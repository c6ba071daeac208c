#include "model/base/Text.h"
#include "model/results/PullRequest.h"
#include "tests/support/Commands.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

/// Makes thirty commits, imports their results and returns their hashes. The time of `gemm` halves
/// at index 15. The commits at 7 and 27 are tagged v1 and v2, and have no results.
std::vector<std::string> importReleases(Sandbox &sandbox, ScratchRepository &source)
{
    std::vector<std::string> hashes;
    std::string csv = "commit,benchmark,value,unit\n";
    for (int i = 0; i < 30; ++i) {
        hashes.push_back(source.commit("main", i == 15 ? "Tile the gemm" : "Tidy",
                                       {{"gemm.cpp", std::to_string(i)}}));
        if (i == 7 || i == 27)
            source.setRef(i == 7 ? "refs/tags/v1" : "refs/tags/v2", hashes.back());
        else
            csv += fmt::format("{0},gemm,{1},ms\n{0},conv,{2},ms\n", hashes.back(),
                               (i < 15 ? 20 : 10) + 0.01 * (i % 3), 5 + 0.01 * (i % 2));
    }
    sandbox.importCsv(csv, {"--source", "source"});
    return hashes;
}

} // namespace

/// Comparing two tags or dates, and the release notes that such a comparison writes.
class ReleasesTest : public QObject
{
    Q_OBJECT

private slots:
    void tagsAndDatesStandForTheirNearestMeasuredCommits()
    {
        Sandbox sandbox;
        ScratchRepository source("source");
        const std::vector<std::string> hashes = importReleases(sandbox, source);
        const auto baselineOf = [&](const std::vector<std::string> &command) {
            return sandbox.json(command).value("comparisons")[0]["baseline"];
        };
        QCOMPARE(baselineOf({"compare", "v1", "v2"})["commit"].toString().toStdString(), hashes[6]);
        VERIFY_CONTAINS(baselineOf({"compare", "v1", "v2"})["why"].toString().toStdString(),
                        "`v2` was not measured");
        QCOMPARE(
            baselineOf({"compare", "main", "--against", "tag"})["commit"].toString().toStdString(),
            hashes[26]);
        QCOMPARE(baselineOf({"compare", "2999-01-01", "v1"})["commit"].toString().toStdString(),
                 hashes[29]);
        VERIFY_CONTAINS(sandbox.run({"compare", "1999-01-01", "main"}).err, "up to 1999-01-01");

        const std::string notes = sandbox.run({"compare", "v1", "v2", "--markdown"}).out;
        VERIFY_CONTAINS(notes, "1 result got faster and 0 slower");
        VERIFY_CONTAINS(notes, hashes[15].substr(0, 9));
        VERIFY_CONTAINS(notes, "Tile the gemm");
        QVERIFY(!contains(notes, "conv"));
    }

    void releaseNotesClaimOnlyWhatTheHistoryShows()
    {
        Sandbox sandbox;
        ScratchRepository source("source");
        const std::vector<std::string> hashes = importReleases(sandbox, source);
        source.setRef("refs/heads/stable", hashes[5]);
        const std::string patch = source.commit("stable", "Backport");
        source.setRef("refs/tags/v0.1", patch);
        source.setRef("refs/tags/v0", hashes[5]);
        VERIFY_CONTAINS(sandbox.run({"compare", "v0", "v0.1"}).err, "both stand for");
        VERIFY_CONTAINS(sandbox.run({"compare", "v0.1", "v2"}).out, "where it left the main line");

        sandbox.importCsv("commit,benchmark,value,unit\n" + patch + ",gemm,5,ms\n");
        VERIFY_CONTAINS(sandbox.run({"compare", "v0", "v0.1", "--markdown"}).out,
                        "1 result got faster");
        // Main got faster, so none of its commits made it slower than the branch.
        const std::string fromBranch = sandbox.run({"compare", "v0.1", "v2", "--markdown"}).out;
        VERIFY_CONTAINS(fromBranch, "and 1 slower");
        QVERIFY(!contains(fromBranch, "Tile the gemm"));
        QVERIFY(!contains(outputOf(sandbox, {"compare", "v2", "v1", "--markdown"}),
                          "Performance from"));
    }

    void aSourceThatIsOlderThanTheResultsIsNamed()
    {
        Sandbox sandbox;
        ScratchRepository source("source");
        importReleases(sandbox, source);
        QVERIFY(!contains(sandbox.run({"findings"}).err, "fetch"));
        sandbox.importCsv("commit,benchmark,value,unit\n" + std::string(40, 'a') + ",gemm,10,ms\n");
        VERIFY_CONTAINS(sandbox.run({"findings"}).err, "source fetch`");
    }

    void pullRequestsAreReadFromMessages()
    {
        for (const char *message :
             {"Tile it (#12)\n\nBody", "Merge pull request #12 from a/b\n\nTile it",
              "Merge branch 'b' into 'main'\n\nTile it\n\nSee merge request g/p!12"}) {
            QCOMPARE(pullRequestIn(message).value().number, 12);
            QCOMPARE(pullRequestIn(message).value().title, "Tile it");
        }
        QVERIFY(!pullRequestIn("Fix #12 for good"));
    }
};

REGISTER_TEST(ReleasesTest);
#include "ReleasesTest.moc"
