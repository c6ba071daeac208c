#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/results/Golden.h"
#include "tests/support/Test.h"
#include "tests/window/DemoProject.h"
#include "tests/window/Session.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QCompleter>
#include <QHeaderView>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStatusBar>
#include <QString>
#include <QTreeView>
#include <QWidget>

#include <string>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

void compareHead(Session &session, const QString &head)
{
    session.press("Ctrl+3");
    session.press("Ctrl+L");
    session.type(head);
    if (QWidget *completions = QApplication::activePopupWidget())
        completions->close();
    QTest::keyClick(&session.find<QLineEdit>("Head"), Qt::Key_Return);
    session.settle();
}

} // namespace

class CompareScreenTest : public QObject
{
    Q_OBJECT

private slots:
    void copiesAndSavesTheMarkdownThatTheCommandPrints()
    {
        const DemoProject demo;
        const std::string printed = demo.run({"compare", "pr/tile-attention", "--markdown"}).out;
        VERIFY_CONTAINS(printed, "sdxl/clip");
        Session session(demo.path());
        compareHead(session, "pr/tile-attention");
        QCOMPARE(session.find<QPlainTextEdit>("Markdown").toPlainText().toStdString(), printed);
        session.click("Copy");
        QCOMPARE(QApplication::clipboard()->text().toStdString(), printed);
        session.press("Ctrl+S");
        session.chooseFile("comment.md");
        QCOMPARE(readFile("comment.md"), printed);
    }

    void kernelsSayWhyAndCanBeFollowed()
    {
        const DemoProject demo;
        Session session(demo.path());
        compareHead(session, "pr/tile-attention");
        VERIFY_CONTAINS(session.label("Why"), "now uses 144 B of scratch");
        session.press("Ctrl+K");
        QVERIFY(
            session.column("Kernels", 1).starts_with("attention_2x20x1280x64|transpose_20x77x64|"));
        QVERIFY(session.column("Kernels", 4).starts_with("|▲ +24 calls|"));
        VERIFY_CONTAINS(session.column("Kernel history", 1),
                        "[GPU] Keep the attention tiles in shared memory|Bump LLVM|");
        session.press("Down");
        QCOMPARE(session.column("Kernel history", 2), "new");

        session.press("Ctrl+4");
        VERIFY_CONTAINS(session.label("Why"), "65 pad dispatches are new");
        session.press("Ctrl+K");
        QCOMPARE(session.column("Kernel history", 1),
                 "[Dispatch] Stop fusing pad into convolutions");
        session.press("Ctrl+3");
        VERIFY_CONTAINS(session.column("Kernel history", 1), "Keep the attention tiles");
    }

    void rowsAreRankedFilteredAndSorted()
    {
        const DemoProject demo;
        Session session(demo.path());
        compareHead(session, "pr/tile-attention");
        QVERIFY(session.column("Rows", 0).starts_with("regression"));
        QTest::keyClick(&session.find<QComboBox>("Verdicts"), Qt::Key_Down);
        QVERIFY(!contains(session.column("Rows", 0), "unchanged"));
        QHeaderView *header = session.find<QTreeView>("Rows").header();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                          {header->sectionViewportPosition(1) + 15, 8});
        QVERIFY(session.column("Rows", 1).starts_with("▼"));
        session.enter("Filter", "clip");
        QVERIFY(!contains(session.column("Rows", 3), "llama"));
    }

    void aRevisionIsCompletedFromItsSubject()
    {
        const DemoProject demo;
        Session session(demo.path());
        session.press("Ctrl+3");
        session.enter("Head", "bump llvm");
        QWidget *completions = session.find<QLineEdit>("Head").completer()->popup();
        QTest::keyClick(completions, Qt::Key_Down);
        QTest::keyClick(completions, Qt::Key_Return);
        session.settle();
        VERIFY_CONTAINS(session.find<QPlainTextEdit>("Markdown").toPlainText().toStdString(),
                        "`Bump LLVM`");
    }

    void anUnknownRevisionIsExplainedInline()
    {
        const DemoProject demo;
        Session session(demo.path());
        compareHead(session, "nonsense");
        VERIFY_CONTAINS(session.label("Explanation"), "neither a file nor a known commit");
        QVERIFY(!session.find<QPushButton>("Copy").isEnabled());
    }

    void aRowOfAnotherComparisonIsNotWhatIsAccepted()
    {
        const DemoProject demo;
        Session session(demo.path());
        compareHead(session, "main");
        session.clickRow("Rows", "size", 4);
        compareHead(session, "pr/tile-attention");
        session.press("Ctrl+G");
        VERIFY_CONTAINS(session.find<QPlainTextEdit>("Diff").toPlainText().toStdString(),
                        "+\"sdxl/clip\".dispatches");
    }

    void aComparisonWithinOneRevisionCannotBeAccepted()
    {
        const DemoProject demo;
        Session session(demo.path());
        CompareQuery query{{}, "v3.4.0"};
        query.across = parseAcross("dtype=bf16,f16");
        emit session.state().requests.showComparison(query);
        session.settle();
        const auto &accept = session.find<QPushButton>("Accept as golden");
        QVERIFY(session.find<QPushButton>("Copy").isEnabled());
        QVERIFY(!accept.isEnabled());
        session.press("Ctrl+G");
        QVERIFY(!session.find<QPlainTextEdit>("Diff").isVisible());
        VERIFY_CONTAINS(session.window().statusBar()->currentMessage().toStdString(),
                        "across machines or parameters");

        emit session.state().requests.showComparison({{}, "pr/tile-attention"});
        session.settle();
        QVERIFY(accept.isEnabled());
    }

    void acceptingShowsTheDiffBeforeItIsWritten()
    {
        const DemoProject demo;
        const std::string before = readFile(goldensFileName);
        Session session(demo.path());
        compareHead(session, "pr/tile-attention");
        session.clickRow("Rows", "dispatches", 4);
        session.press("Ctrl+G");
        session.enter("Reason", "tiling");
        const std::string added = "\"sdxl/clip\".dispatches.gfx942 = { value = \"991\", tolerance "
                                  "= \"0%\", reason = \"tiling\" }\n";
        VERIFY_CONTAINS(session.find<QPlainTextEdit>("Diff").toPlainText().toStdString(),
                        "\n+" + added);
        QCOMPARE(readFile(goldensFileName), before);
        session.click("Write the goldens");
        QCOMPARE(readFile(goldensFileName).size(), before.size() + added.size());
    }
};

REGISTER_TEST(CompareScreenTest);

#include "CompareScreenTest.moc"
