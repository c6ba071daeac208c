#include "model/base/Text.h"
#include "model/report/MarkdownReport.h"
#include "model/verdicts/Verdicts.h"
#include "tests/support/Rendering.h"
#include "tests/support/Test.h"

#include <QRegularExpression>
#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

struct Sides
{
    Snapshot base;
    Snapshot head;

    void add(const SeriesKey &key, const std::string &unit, double before, double after)
    {
        const Series series{{}, key, unit, Better::Lower, impliedKind(key.metric, unit)};
        base.emplace(key, Measurement{series, {Status::Ok, {before}}});
        head.emplace(key, Measurement{series, {Status::Ok, {after}}});
    }

    Report report() const
    {
        return {"abcdef1234",
                "abcdef123",
                "",
                {{"base", {"", "before.json"}, compareSnapshots(base, head, {})}}};
    }
};

} // namespace

class MarkdownTest : public QObject
{
    Q_OBJECT

private slots:
    void aModelsMetricsStandSideBySide()
    {
        Sides sides;
        sides.add({"sdxl/unet", "latency", "mi300"}, "s", 0.255, 0.278);
        sides.add({"sdxl/unet", "dispatches", "gfx942"}, "count", 1236, 1301);
        sides.add({"sdxl/unet", "size", "gfx942"}, "B", 2.28e6, 2.28e6);
        const std::string markdown = reportMarkdown(sides.report(), {.commentId = "gpu"});
        QCOMPARE(std::string(firstLine(markdown)), "**▲ `sdxl/unet` is 9.0% slower on `mi300`.**");
        VERIFY_CONTAINS(markdown, "| `sdxl/unet` | `mi300` | 255.0 → 278.0 ms **▲ +9.0%** | 1,236 "
                                  "→ 1,301 **▲ +65 (+5.3%)** | – |");
        QVERIFY(markdown.ends_with("<!-- benchtrail:gpu -->\n"));
    }

    void aModelOnThreeMachinesIsOneModel()
    {
        Sides sides;
        sides.add({"unet", "latency", "mi300"}, "s", 0.255, 0.278);
        sides.add({"unet", "latency", "mi325"}, "s", 0.231, 0.251);
        sides.add({"unet", "latency", "mi355"}, "s", 0.160, 0.175);
        sides.add({"unet", "dispatches", "gfx942"}, "count", 1236, 1301);
        for (const char *machine : {"mi300", "mi325", "mi355"}) {
            sides.add({"clip", "latency", machine}, "s", 1, 1);
            sides.add({"vae", "latency", machine}, "s", 1, 1.02);
        }
        const std::string markdown = reportMarkdown(sides.report());
        QCOMPARE(std::string(firstLine(markdown)),
                 "**▲ `unet` is 9.0% slower on all 3 machines.** 2 other models did not change.");
        VERIFY_CONTAINS(markdown, "|  | `mi325` | 231.0 → 251.0 ms **▲ +8.7%** |  |\n");
        QVERIFY(!contains(markdown, "| Size |"));
        // The assumed 5% decided these, and that is no measured noise.
        VERIFY_CONTAINS(markdown, "<summary>3 results within their limit</summary>");
    }

    void theFirstLineCarriesWhatWouldChangeTheReadersMind()
    {
        Sides sides;
        sides.add({"a", "latency", "m1"}, "s", 1, 3);
        sides.add({"a", "latency", "m2"}, "s", 1, 2);
        sides.add({"a", "latency", "m3"}, "s", 1, 1);
        sides.add({"b", "latency", "m1"}, "s", 1, 1);
        sides.head.find({"b", "latency", "m1"})->second.samples = {Status::Failed};
        sides.add({"a", "latency", "dead"}, "s", 1, 1);
        sides.head.erase({"a", "latency", "dead"});
        sides.base.find({"a", "latency", "m1"})->second.history = {{0, 1, 2, 3}, {1, 9, 1, 1}};
        QCOMPARE(
            std::string(firstLine(reportMarkdown(sides.report()))),
            "**✖ `b` failed on `m1`.** ▲ `a` is up to 200.0% slower on 2 of 3 machines. No results "
            "came from `dead`.");

        // While the second machine agreed, a spike was no likely explanation.
        sides.head.erase({"a", "latency", "m2"});
        sides.base.erase({"a", "latency", "m2"});
        VERIFY_CONTAINS(reportMarkdown(sides.report()),
                        "That is a single run of a benchmark that has spiked before.");
    }

    void oneFigureStandsForTwoMachinesOnlyIfItIsTrueOfBoth()
    {
        const auto headline = [](double second) {
            Sides sides;
            sides.add({"a", "latency", "m1"}, "s", 1, 1.13);
            sides.add({"a", "latency", "m2"}, "s", 1, second);
            return std::string(firstLine(reportMarkdown(sides.report())));
        };
        VERIFY_CONTAINS(headline(1.13), "is 13.0% slower on both machines");
        VERIFY_CONTAINS(headline(1.115), "is up to 13.0% slower on both machines");
    }

    void aLongNameDoesNotPushTheFigureOffAPhone()
    {
        Sides sides;
        sides.add({std::string(60, 'x'), "latency", "default"}, "s", 1, 2);
        VERIFY_CONTAINS(reportMarkdown(sides.report()), "| Latency | Model |");
    }

    void importedTextStaysText()
    {
        Sides sides;
        for (const char *text : {"gemm<a|b>", "a\\|b @name #26", "`x` ``y`` <img src=x>",
                                 "line\nbreak @name https://example.org", "</details> @name\\"})
            sides.add({text, text, text}, text, 0, 2);
        Report report = sides.report();
        report.headSubject = "Fix a || b for @name `<b>` (#26)";
        const std::string html = renderMarkdown(reportMarkdown(report, {.commentId = "--> @name"}));
        QCOMPARE(occurrences(html, "<tr>"), 6U);
        QCOMPARE(occurrences(html, "</td>"), 5U * 3);
        VERIFY_CONTAINS(html, "<code>gemm&lt;a|b&gt;</code>");
        const QString outsideCode =
            QString::fromStdString(html).remove(QRegularExpression("(?s)<code.*?</code>"));
        for (const char *danger : {"@name", "#26", "<img", "<b>", "<a "})
            QVERIFY2(!outsideCode.contains(danger), qPrintable(outsideCode));
        QCOMPARE(outsideCode.count("</details>"), outsideCode.count("<details>"));
    }

    void thousandsOfChangesFitOneComment()
    {
        Sides sides;
        for (int i = 0; i < 5000; ++i)
            sides.add({fmt::format("{}/model-{}", std::string(300, 'x'), i), "latency", "m"}, "s",
                      1, 2 + i);
        for (const std::size_t top : {10U, 5000U}) {
            const std::string markdown = reportMarkdown(sides.report(), {.top = top});
            QVERIFY(markdown.size() < 60'000);
            QVERIFY(markdown.find("model-4999") < markdown.find("model-4998"));
            const std::string html = renderMarkdown(markdown);
            const std::size_t shown = occurrences(html, "<td align=\"right\">");
            VERIFY_CONTAINS(html, fmt::format("4,{:03} rows omitted", 1000 - shown));
            QCOMPARE(occurrences(html, "<details>"), occurrences(html, "</details>"));
        }
    }
};

REGISTER_TEST(MarkdownTest);
#include "MarkdownTest.moc"
