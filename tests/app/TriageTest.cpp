#include "model/base/Time.h"
#include "tests/support/Commands.h"
#include "tests/support/Rendering.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <QJsonArray>

#include <fmt/format.h>

#include <string>
#include <vector>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

/// Returns CSV rows for every `stride`th of the `count` commits that start at `first`. The values
/// lie within half a percent of `milliseconds`.
std::string rows(const std::string &benchmark, int first, int count, double milliseconds,
                 int stride = 1)
{
    std::string csv;
    for (int commit = first; commit < first + count; commit += stride)
        csv += fmt::format("abc{:04},{},{},{},ms\n", commit,
                           isoTime(Time::fromUnixSeconds(1'760'000'000 + commit * 86400LL)),
                           benchmark, milliseconds * (1 + 0.0025 * (commit * 7 % 5 - 2)));
    return csv;
}

class Team : public Sandbox
{
public:
    void add(const std::string &csv) { importCsv("commit,date,benchmark,value,unit\n" + csv); }
    std::string incidents(const char *field) const
    {
        return fields(json({"triage", "--all"})["incidents"], field);
    }
    std::string agenda(const char *field) const
    {
        return fields(json({"triage"})["incidents"], field);
    }

    void triage(std::vector<std::string> words) const
    {
        words.insert(words.begin(), "triage");
        json(words);
    }
};

} // namespace

class TriageTest : public QObject
{
    Q_OBJECT

private slots:
    void anAcceptedStepStaysQuietAndAFurtherStepIsFlagged()
    {
        Team team;
        const std::string history = rows("a", 0, 20, 100) + rows("a", 20, 1, 120);
        team.add(history);
        team.triage({"decide", "abc0020", "accepted", "--note", "needed for correctness"});
        team.add(rows("a", 21, 1, 120));
        QCOMPARE(team.incidents("open"), "false");
        QCOMPARE(outputOf(team, {"compare", "abc0010", "abc0021", "--quiet-if-clean", "--fail-on",
                                 "regression"}),
                 "");

        team.add(rows("a", 22, 1, 135));
        team.add(history);
        const QJsonArray findings = team.json({"findings"})["findings"].toArray();
        QCOMPARE(fields(findings, "closed"), "true false");
        QCOMPARE(findings[1]["commit"], "abc0022");
        QVERIFY(std::abs(findings[1]["change"].toDouble() - 0.125) < 0.02);
        QCOMPARE(team.run({"compare", "abc0010", "abc0022", "--fail-on", "regression"}).exitCode,
                 1);

        // With more points, detection may place or join the two steps differently. The decision
        // must still never cover the rise to 135 ms.
        for (int commit = 23; commit < 40; ++commit) {
            team.add(rows("a", commit, 1, 135));
            VERIFY_CONTAINS(team.incidents("open"), "true");
        }
    }

    void acceptingSuggestsTheIncidentsLevelUnlessTheGoldenIsPastIt()
    {
        Team team;
        team.add(rows("a", 0, 20, 100) + rows("a", 20, 20, 120) + rows("a", 40, 20, 150));
        team.run({"accept", "--set", "a:latency:default=100ms"});
        VERIFY_CONTAINS(team.run({"triage", "decide", "abc0020", "accepted"}).err,
                        "a:latency:default=120 ms'\n");
        team.run({"accept", "--set", "a:latency:default=150ms"});
        QCOMPARE(team.run({"triage", "decide", "abc0020", "accepted"}).err, "");
        VERIFY_CONTAINS(team.run({"accept", "--set", "a:latncy:default=1ms"}).err,
                        "the metric latncy");
    }

    void withNoSourceABugReportBlamesNobodyAndBisectAsksForASuite()
    {
        Team team;
        team.add(rows("a", 0, 20, 100) + rows("a", 20, 20, 120));
        const std::string report = team.run({"triage", "report", "abc0020"}).out;
        VERIFY_CONTAINS(report, "unverified");
        QVERIFY(report.find("suspect commit") == std::string::npos);
        VERIFY_CONTAINS(team.run({"bisect"}).err, "[[suites]]");
    }

    void aDecisionSurvivesThresholdsARenameAndBackfill()
    {
        Team team;
        team.add(rows("unet", 0, 40, 100, 2) + rows("unet", 44, 30, 120, 2));
        team.triage({"decide", "abc0044", "noise", "--owner", "Owner 1"});
        team.add(rows("unet", 40, 4, 120));
        QCOMPARE(team.incidents("commit") + team.incidents("ruling"), "abc0040noise");
        team.write("benchtrail.toml", "[[rules]]\nrelative = \"50%\"\n");
        QCOMPARE(team.incidents("ruling"), "");
        team.write("benchtrail.toml",
                   "[aliases]\nunet = \"sdxl/unet\"\n[[rules]]\nrelative = \"5%\"\n");
        QCOMPARE(team.incidents("ruling"), "noise");
        team.add(rows("sdxl/unet", 74, 20, 150));
        QCOMPARE(team.incidents("ruling"), "null noise");
    }

    void incidentsAreMergedSplitMovedAddedAndUndone()
    {
        Team team;
        team.add(rows("a", 0, 20, 100) + rows("a", 20, 20, 150) + rows("b", 0, 20, 100)
                 + rows("b", 20, 20, 130) + rows("c", 0, 30, 100) + rows("c", 30, 10, 110)
                 + rows("d", 0, 38, 100) + rows("d", 38, 2, 102));
        QCOMPARE(team.incidents("commit"), "abc0020 abc0030");
        team.triage({"split", "abc0020", "b"});
        QCOMPARE(team.incidents("commit"), "abc0020 abc0020 abc0030");
        VERIFY_CONTAINS(team.run({"triage", "decide", "abc0020", "noise"}).err, "could be");
        team.triage({"undo"});
        team.triage({"merge", "abc0020", "abc0030"});
        QCOMPARE(team.incidents("suspect_count"), "11");
        team.triage({"move", "abc0030", "abc0019"});
        QCOMPARE(fields(team.json({"triage"})["incidents"][0]["suspects"], "commit"), "abc0019");
        QCOMPARE(team.run({"triage", "report", "abc0019"}).exitCode, 0);
        team.triage({"add", "d", "abc0038"});
        QCOMPARE(fields(team.json({"findings", "d"})["findings"], "added_by_hand"), "true");
        team.triage({"decide", "abc0038", "duplicate", "--of", "abc0030"});
        QCOMPARE(team.incidents("open"), "true false");
        QCOMPARE(fields(team.json({"triage", "log"})["decisions"], "action"),
                 "regroup undo regroup regroup add duplicate");
        for (const std::vector<std::string> &bad :
             std::vector<std::vector<std::string>>{{"triage", "decide", "abc0030", "regroup"},
                                                   {"triage", "move", "abc0030", "nowhere"},
                                                   {"triage", "split", "abc0030", "*"},
                                                   {"triage", "undo", "--author", "Nobody"},
                                                   {"triage", "frob"}})
            QCOMPARE(team.run(bad).exitCode, 2);
    }

    void theAgendaHasWhatIsNewOrOpenAndProposesFixes()
    {
        Team team;
        team.add(rows("old", 0, 10, 100) + rows("old", 10, 50, 130) + rows("oldgain", 0, 20, 100)
                 + rows("oldgain", 20, 40, 80) + rows("gain", 0, 52, 100)
                 + rows("gain", 52, 8, 80));
        QCOMPARE(team.agenda("commit"), "abc0010 abc0052");
        team.triage({"decide", "abc0010", "investigating", "--owner", "@owner", "--note", "a | <b>",
                     "--link", "https://example.org/1"});
        const std::string html = renderMarkdown(team.run({"triage", "minutes", "--end"}).out);
        for (const char *part :
             {"<code>@owner</code>", "<code>a | &lt;b&gt;</code>", "href=\"https://example.org/1\"",
              "1 decided in this meeting, 1 still open", "Overall latency over that time: -7."})
            VERIFY_CONTAINS(html, part);
        QCOMPARE(team.agenda("commit"), "abc0010");

        team.add(rows("old", 60, 10, 100));
        QCOMPARE(team.agenda("proposed_fix"), "abc0060 null");
        team.triage({"decide", "abc0010", "fixed"});
        VERIFY_CONTAINS(team.run({"triage", "minutes", "--end"}).out, "**fixed** by abc0060");
        QCOMPARE(team.agenda("commit"), "");
    }

    void aReportHasTheRangeTheCommandAndTheNote()
    {
        Team team;
        team.add(rows("a", 0, 20, 100) + rows("a", 20, 10, 150));
        team.triage({"decide", "abc0020", "investigating", "--note", "only with large batches"});
        const std::string report = team.run({"triage", "report", "abc0020"}).out;
        for (const char *part : {"Last measured before: abc0019", "First measured after: abc0020",
                                 "only with large batches", "benchtrail compare abc0019 abc0020"})
            VERIFY_CONTAINS(report, part);
        QCOMPARE(team.run({"compare", "abc0019", "abc0020", "--fail-on", "regression"}).exitCode,
                 1);
    }

    void anOwnerNeedsNoRuling()
    {
        const Sandbox sandbox;
        QCOMPARE(sandbox.run({"demo", "--dir", "demo", "--no-window"}).exitCode, 0);
        std::filesystem::current_path("demo");
        const auto first = [&] { return sandbox.json({"triage"}).value("incidents")[0]; };
        const std::string id = first()["id"].toString().toStdString();
        sandbox.json({"triage", "assign", id, "Demo author 2"});
        QCOMPARE(first()["owner"], "Demo author 2");
        QVERIFY(first()["ruling"].isNull());
        VERIFY_CONTAINS(sandbox.run({"triage", "minutes"}).out, "(undecided)");
        QCOMPARE(sandbox.json({"triage", "decide", id, "noise"}).value("decisions")[0]["owner"],
                 "Demo author 2");
        VERIFY_CONTAINS(sandbox.run({"findings"}).out,
                        "it shows at N ≥ 4096, bf16 only, in 3 of 21 benchmarks");
    }
};

REGISTER_TEST(TriageTest);

#include "TriageTest.moc"
