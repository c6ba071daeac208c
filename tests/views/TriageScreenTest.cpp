#include "model/base/Files.h"
#include "model/results/Golden.h"
#include "model/triage/Finding.h"
#include "model/triage/Incident.h"
#include "tests/support/Test.h"
#include "tests/window/DemoProject.h"
#include "tests/window/Session.h"
#include "views/plots/CommitAxis.h"
#include "views/plots/PlotStack.h"
#include "views/shell/Selection.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QInputDialog>
#include <QLineEdit>
#include <QPlainTextEdit>

#include <algorithm>
#include <filesystem>
#include <string>

using namespace benchtrail;
using namespace benchtrail::test;

class TriageScreenTest : public QObject
{
    Q_OBJECT

private slots:
    void aWholeMeetingRunsByKeyboard()
    {
        const DemoProject demo;
        Session session(demo.path());
        session.press("Ctrl+4");
        QCOMPARE(session.column("Agenda", 1),
                 "sdxl/unet|ukernel/gemm/dtype=bf16/N=8192|sdxl/clip|llama_8b/decode");
        QCOMPARE(session.label("Incident"), "▲ +15.0% in latency of sdxl/unet on mi300");
        VERIFY_CONTAINS(session.column("Affected", 1), "sdxl/punet_int8");
        VERIFY_CONTAINS(session.column("Suspects", 2), "Demo author");
        session.press("B");
        VERIFY_CONTAINS(QApplication::clipboard()->text().toStdString(), "benchtrail compare ");

        session.press("T");
        session.type("needed for dynamic shapes");
        session.press("Return");
        session.press("A");
        VERIFY_CONTAINS(session.find<QPlainTextEdit>("Diff").toPlainText().toStdString(),
                        "value = \"1301\"");
        QTest::keyClick(&session.find<QLineEdit>("Reason"), Qt::Key_Return);
        session.settle();
        VERIFY_CONTAINS(readFile(goldensFileName), "value = \"1301\"");

        VERIFY_CONTAINS(session.label("Incident"), "ukernel/gemm");
        session.press("F");
        VERIFY_CONTAINS(session.label("Incident"), "sdxl/clip");
        session.press("N");
        VERIFY_CONTAINS(session.label("Incident"), "llama_8b/decode");
        session.press("Ctrl+Z");
        QCOMPARE(session.column("Agenda", 2), "accepted|fixed||");
        session.press("O");
        session.type("Demo author 2");
        session.press("Return");
        session.press("L");
        session.type("https://example.org/issue");
        session.press("Return");
        session.press("I");
        session.press("R");
        VERIFY_CONTAINS(session.label("Meeting"), "4 of 4 decided");

        session.press("P");
        session.press("Ctrl+E");
        session.chooseFile("minutes.md");
        const std::string minutes = readFile("minutes.md");
        for (const char *part :
             {"Synthetic", "4 decided in this meeting, 1 still open",
              "**accepted**; needed for dynamic shapes",
              "**investigating**; <https://example.org/issue> | Demo author 2 |",
              "**infrastructure**", "- Demo author 2: `sdxl/clip`", "`mi250` has been quiet",
              "Overall latency", "![](<minutes-plots/1.png>)"})
            VERIFY_CONTAINS(minutes, part);
        QVERIFY(std::filesystem::exists("minutes-plots/3.png"));
        QCOMPARE(session.column("Agenda", 1), "sdxl/clip");

        session.state().focus.selectIncident(
            *std::ranges::find(session.state().agenda->incidents, true, &Incident::isClosed));
        session.press("Ctrl+2");
        VERIFY_CONTAINS(session.inspector(), "needed for dynamic shapes");
    }

    void theRangeNarrowsTheAgendaAndEachIncidentHasItsCause()
    {
        const DemoProject demo;
        Session session(demo.path());
        session.press("Ctrl+4");
        VERIFY_CONTAINS(session.label("Incident state"), "Cause: code");
        session.press("J");
        session.press("J");
        VERIFY_CONTAINS(session.label("Incident state"), "Cause: dependency");
        session.selection().setScope({.days = 1});
        session.settle();
        QCOMPARE(session.column("Agenda", 1), "");
        VERIFY_CONTAINS(session.label("Meeting"), "Only the last 1 day of data");
    }

    void incidentsAreSplitMergedMovedAndAdded()
    {
        const DemoProject demo;
        Session session(demo.path());
        session.press("Ctrl+4");
        session.clickRow("Affected", "sdxl/punet_int8", 1);
        session.press("S");
        VERIFY_CONTAINS(session.column("Agenda", 1), "sdxl/punet_int8");
        session.press("M");
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        session.settle();
        QCOMPARE(session.column("Agenda", 1),
                 "sdxl/unet|ukernel/gemm/dtype=bf16/N=8192|sdxl/clip|llama_8b/decode");

        session.press("V");
        auto *prompt = session.window().findChild<QInputDialog *>();
        prompt->setTextValue("v3.4.0");
        QTest::keyClick(prompt, Qt::Key_Return);
        session.settle();
        VERIFY_CONTAINS(session.label("Incident state"), "moved to");

        session.press("Ctrl+2");
        session.clickRow("Models", "vae", 0);
        session.press("Ctrl+I");
        QCOMPARE(std::ranges::count_if(session.state().agenda->findings, &Finding::isAdded), 1);
    }

    void aYearsRegressionsAreRankedAndAnImportMovesNothing()
    {
        DemoProject demo;
        Session session(demo.path());
        QTest::keyClick(&session.find<QComboBox>("Range"), Qt::Key_End);
        QCOMPARE(session.column("Incidents", 0), "▲ +15.0%|▲ +11.0%|▲ +4.5%|▲ +12.8%");
        session.press("Down");
        session.press("Return");
        const Place place = session.selection().place();
        auto &plots = session.find<PlotStack>("Plots");
        const Span view = plots.view();
        demo.importCsv("commit,branch,benchmark,value\nfeedbeef,topic,aaa,1\n");
        QTRY_COMPARE_WITH_TIMEOUT(session.label("Model count"), "34 models", 30'000);
        session.settle();
        QCOMPARE(session.selection().place().benchmark, place.benchmark);
        QCOMPARE(session.selection().place().range, place.range);
        QCOMPARE(plots.view(), view);
    }
};

REGISTER_TEST(TriageScreenTest);

#include "TriageScreenTest.moc"
