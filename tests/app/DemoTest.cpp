#include "app/workflows/demo/Demo.h"
#include "app/workflows/demo/Story.h"
#include "app/workflows/triage/Browse.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <algorithm>

using namespace benchtrail;
using namespace benchtrail::test;

class DemoTest : public QObject
{
    Q_OBJECT

private slots:
    void whatWasPlantedIsFoundAndAnythingElseIsProvisional()
    {
        const Sandbox sandbox;
        Progress progress;
        const Project project = makeDemo("demo", {}, progress);
        Store store = openResults(project, progress);
        const Overview overview = loadOverview(store, project);
        QVERIFY(overview.settings.isSynthetic);
        QCOMPARE(overview.catalog.models.size(), 12U + 21);
        QCOMPARE(overview.catalog.models[0].machines.size(), 3U);
        QCOMPARE(overview.catalog.timeline.order(), Order::Source);
        QCOMPARE(overview.catalog.timeline.offMain().size(), 2U);

        const auto positionOf = [&](CommitId commit) {
            return *overview.catalog.timeline.at(commit).position;
        };
        std::map<int, int> findingsAt;
        int drifts = 0;
        int goldens = 0;
        int others = 0;
        for (const Finding &finding : overview.agenda.findings) {
            const std::array planted = {demo::prefillSpeedUp, demo::vaeRegression,
                                        demo::vaeRevert,      demo::llvmBump,
                                        demo::tileRegression, demo::fusionRegression};
            const auto event = std::ranges::find_if(planted, [&](int at) {
                return positionOf(finding.previousCommit) - 4 < at
                       && at <= positionOf(finding.commit) + 4;
            });
            if (finding.type == FindingType::Golden)
                ++goldens;
            else if (finding.type == FindingType::Drift
                     && finding.key.benchmark == "llama_8b/decode")
                ++drifts;
            else if (finding.type == FindingType::Step && event != planted.end())
                ++findingsAt[*event];
            else
                others += finding.provisional ? 0 : 1;
            QCOMPARE(finding.recoveredAt.has_value(),
                     finding.type == FindingType::Step && event == &planted[1]);
        }
        QCOMPARE(drifts, 3);
        QCOMPARE(goldens, 2);
        // Latency is measured on 3 cards. Dispatches and size are counted for 2 targets.
        QCOMPARE(findingsAt[demo::prefillSpeedUp], 3 + 2);
        QCOMPARE(findingsAt[demo::vaeRegression], 3 + 2 + 2); // the size changes too
        QCOMPARE(findingsAt[demo::vaeRevert], 3 + 2 + 2);
        QCOMPARE(findingsAt[demo::llvmBump], 12 * (3 + 2));
        // The third card's runner has stopped reporting by then.
        QCOMPARE(findingsAt[demo::fusionRegression], 2 * (2 + 1));
        QCOMPARE(findingsAt[demo::tileRegression], 3 * 2); // three sizes on two cards
        QCOMPARE(others, 0);

        const auto pointsOf = [&](const char *glob) {
            return sandbox.json({"export", glob, "--config", "demo/benchtrail.toml"})
                .value("points");
        };
        VERIFY_CONTAINS(fields(pointsOf("whisper/encoder"), "status"), "failed");
        const Outcome comment = sandbox.run(
            {"compare", demo::pullRequestBranch, "--markdown", "--config", "demo/benchtrail.toml"});
        VERIFY_CONTAINS(comment.out, "Synthetic data");
        VERIFY_CONTAINS(comment.out, "967 → 991");
        VERIFY_CONTAINS(comment.out, "now uses 144 B of scratch");
        const std::string findings =
            sandbox.run({"findings", "--config", "demo/benchtrail.toml"}).out;
        VERIFY_CONTAINS(findings, "65 `pad` dispatches are new.");
        VERIFY_CONTAINS(findings, "`matmul_4096x1280x5120` now uses 272 B of scratch.");
    }

    void aFolderWithOtherFilesIsRefused()
    {
        const Sandbox sandbox;
        sandbox.write("mine/notes.txt", "Mine");
        QCOMPARE(sandbox.run({"demo", "--dir", "mine", "--no-window"}).exitCode, 2);
        QVERIFY(!std::filesystem::exists("mine/benchtrail.toml"));
    }
};

REGISTER_TEST(DemoTest);
#include "DemoTest.moc"
