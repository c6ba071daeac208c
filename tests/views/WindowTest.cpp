#include "app/gui/Dashboard.h"
#include "app/workflows/Demo.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"
#include "views/Theme.h"
#include "views/models/PlotStack.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTextBrowser>
#include <QToolTip>
#include <QTreeView>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

/// The real window on a project, driven as a user would.
class Session
{
public:
    explicit Session(const std::filesystem::path &path)
    {
        for (QTreeView *view : window().findChildren<QTreeView *>())
            new QAbstractItemModelTester(view->model(), view);
        m_dashboard.open(path);
        window().show();
        window().activateWindow();
        if (!QTest::qWaitForWindowActive(&window()))
            throw std::runtime_error("the window did not open");
    }

    Shell &window() { return m_dashboard.window(); }

    template <typename Widget>
    Widget &find(const QString &accessibleName)
    {
        for (QWidget *widget : window().findChildren<QWidget *>()) {
            if (auto *typed = dynamic_cast<Widget *>(widget);
                typed && widget->accessibleName() == accessibleName)
                return *typed;
        }
        throw std::runtime_error("there is no widget " + accessibleName.toStdString());
    }

    QString label(const QString &name) { return find<QLabel>(name).text(); }
    QString inspector() { return find<QTextBrowser>("Inspector").toPlainText(); }
    PlotStack &plots() { return find<PlotStack>("Plots"); }
    double commitsInView() { return plots().visibleRange().second - plots().visibleRange().first; }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::keyClick(window().windowHandle(), key, modifiers);
    }
    void type(const QString &text) { QTest::keyClicks(QApplication::focusWidget(), text); }
    void hover(QPoint inPlots)
    {
        QTest::mouseMove(window().windowHandle(), plots().mapTo(&window(), inPlots));
    }

    void clickRow(const QString &viewName, const QString &text, int column)
    {
        auto &view = find<QTreeView>(viewName);
        const QModelIndex row = view.model()
                                    ->match(view.model()->index(0, column), Qt::DisplayRole, text,
                                            1, Qt::MatchFixedString | Qt::MatchRecursive)
                                    .at(0);
        view.scrollTo(row);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(row).center());
    }

private:
    Dashboard m_dashboard;
};

} // namespace

class WindowTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        Progress progress;
        makeDemo(demoFolder(), {}, progress);
    }

    void opensOnTheWorstFindingAndHighlightsIt()
    {
        Session session(demoFolder());
        QTRY_COMPARE(session.label("Model"), "sdxl/unet");
        QCOMPARE(session.plots().plotCount(), 3U);
        QVERIFY(session.find<QLabel>("Synthetic").isVisible());
        QCOMPARE(session.find<QTreeView>("Findings").model()->index(0, 1).data(), "sdxl/unet");
        VERIFY_CONTAINS(session.inspector().toStdString(), "1,236 → 1,301");

        const QImage picture = session.plots().grab().toImage();
        const int x =
            session.plots().positionOf(session.window().selection().commit().value(), 0).x();
        int highlighted = 0;
        for (int y = 0; y < picture.height(); ++y)
            highlighted += picture.pixelColor(x + 2, y) == theme().regression ? 1 : 0;
        QVERIFY(highlighted > 0);
    }

    void searchingNarrowsTheTreeAndTheFindings()
    {
        Session session(demoFolder());
        QTRY_COMPARE(session.label("Model count"), "12 models");
        session.press(Qt::Key_F, Qt::ControlModifier);
        session.type("VAE sdxl");
        QCOMPARE(session.label("Model count"), "1 of 12 models");
        QCOMPARE(session.find<QTreeView>("Findings").model()->index(0, 1).data(), "sdxl/vae");
        session.press(Qt::Key_Return);
        QTRY_COMPARE(session.label("Model"), "sdxl/vae");
    }

    void clicksAndKeysChooseModelsMachinesAndFindings()
    {
        Session session(demoFolder());
        QTRY_COMPARE(session.label("Model"), "sdxl/unet");
        session.clickRow("Models", "clip", 0);
        QTRY_COMPARE(session.label("Model"), "sdxl/clip");
        session.press(Qt::Key_Down);
        QTRY_COMPARE(session.label("Model"), "sdxl/punet_int8");
        const QString machine = session.find<QComboBox>("Machine").currentText();
        session.press(Qt::Key_M, Qt::ControlModifier);
        QTRY_VERIFY(session.find<QComboBox>("Machine").currentText() != machine);
        session.clickRow("Findings", "llama_8b/decode", 1);
        QTRY_COMPARE(session.label("Model"), "llama_8b/decode");
        VERIFY_CONTAINS(session.inspector().toStdString(), "drift of");
    }

    void oneCursorFollowsTheMouseAndTheArrows()
    {
        Session session(demoFolder());
        QTRY_COMPARE(session.label("Model"), "sdxl/unet");
        const Timeline &timeline = session.window().selection().overview().timeline;
        const Commit &release = *std::ranges::find(
            timeline.mainLine(), std::vector<std::string>{"v3.1.0"}, &Commit::tags);
        session.press(Qt::Key_0, Qt::ControlModifier);
        QTest::qWait(50);
        QCOMPARE(session.plots().positionOf(release.id, 0).x(),
                 session.plots().positionOf(release.id, 2).x());
        session.hover(session.plots().positionOf(release.id, 2));
        QTRY_VERIFY(session.inspector().contains("v3.1.0"));
        for (const std::string &detail :
             {shortName(release.name), release.subject, release.author, std::string("1,236")})
            VERIFY_CONTAINS(QToolTip::text().toStdString(), detail);
        session.press(Qt::Key_Right);
        QVERIFY(timeline.indexOf(session.window().selection().commit().value())
                > timeline.indexOf(release.id));
        session.press(Qt::Key_Left);
        QCOMPARE(session.window().selection().commit(), release.id);
    }

    void zoomPansAndSurvivesAReload()
    {
        Session session(demoFolder());
        QTRY_COMPARE(session.label("Model"), "sdxl/unet");
        const double whole = session.commitsInView();
        const QPoint middle = session.plots().rect().center();
        QWheelEvent wheel(middle, session.plots().mapToGlobal(middle), {}, {0, 480}, {}, {},
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(&session.plots(), &wheel);
        QVERIFY(session.commitsInView() < whole / 3);

        const double low = session.plots().visibleRange().first;
        QTest::mousePress(&session.plots(), Qt::LeftButton, {}, middle);
        QTest::mouseMove(&session.plots(), middle + QPoint(100, 0));
        QTest::mouseRelease(&session.plots(), Qt::LeftButton, {}, middle + QPoint(100, 0));
        const auto panned = session.plots().visibleRange();
        QVERIFY(panned.first < low - 5);

        const auto overview = session.window().selection().sharedOverview();
        session.press(Qt::Key_F5);
        QTRY_VERIFY(session.window().selection().sharedOverview() != overview);
        session.clickRow("Models", "clip", 0);
        QTRY_COMPARE(session.label("Model"), "sdxl/clip");
        QCOMPARE(session.plots().visibleRange().first, panned.first);
        QTest::mouseDClick(&session.plots(), Qt::LeftButton);
        QCOMPARE(session.commitsInView(), whole);
        QTest::mouseClick(&session.find<QCheckBox>("Off the main line"), Qt::LeftButton);
        QCOMPARE(session.commitsInView(), whole + 2);
    }

    void copiesAndSavesTheMarkdownThatTheCommandPrints()
    {
        const Sandbox sandbox;
        const std::string printed = sandbox
                                        .run({"compare", "pr/tile-attention", "--markdown",
                                              "--config", demoFolder() / "benchtrail.toml"})
                                        .out;
        VERIFY_CONTAINS(printed, "sdxl/clip");
        Session session(demoFolder());
        QTRY_COMPARE(session.label("Model"), "sdxl/unet");
        session.press(Qt::Key_2, Qt::ControlModifier);
        session.press(Qt::Key_A, Qt::ControlModifier);
        session.type("pr/tile-attention");
        session.press(Qt::Key_Return);
        QTRY_COMPARE(session.find<QPlainTextEdit>("Markdown").toPlainText().toStdString(), printed);
        QTest::mouseClick(&session.find<QPushButton>("Copy Markdown"), Qt::LeftButton);
        QCOMPARE(QApplication::clipboard()->text().toStdString(), printed);

        session.press(Qt::Key_S, Qt::ControlModifier);
        auto *name = session.window().findChild<QLineEdit *>("fileNameEdit");
        QVERIFY(name);
        name->selectAll();
        QTest::keyClicks(name, QString::fromStdString(sandbox.path() / "comment.md"));
        QTest::keyClick(name, Qt::Key_Return);
        QTRY_VERIFY(std::filesystem::exists("comment.md"));
        QCOMPARE(readFile("comment.md"), printed);
    }

    void anUnknownRevisionIsExplainedInline()
    {
        Session session(demoFolder());
        QTRY_COMPARE(session.label("Model"), "sdxl/unet");
        session.press(Qt::Key_D, Qt::ControlModifier);
        QTRY_VERIFY(session.label("Verdict").contains("regressions"));
        session.press(Qt::Key_A, Qt::ControlModifier);
        session.type("nonsense");
        session.press(Qt::Key_Return);
        QTRY_VERIFY(session.label("Explanation").contains("neither a file nor a known commit"));
        QVERIFY(!session.find<QPushButton>("Copy Markdown").isEnabled());
    }

    void aSingleFileOpensAndItsTextStaysText()
    {
        const Sandbox sandbox;
        sandbox.write("one.csv",
                      "commit,benchmark,metric,value\n<i>c1</i>,gemm<b>f16</b>,<u>score</u>,5\n");
        Session session("one.csv");
        QTRY_COMPARE(session.label("Model"), "gemm<b>f16</b>");
        QCOMPARE(session.find<QLabel>("Model").textFormat(), Qt::PlainText);
        QVERIFY(session.inspector().contains("<i>c1</i>")
                && session.inspector().contains("<u>score</u>"));
        QVERIFY(!std::filesystem::exists(".benchtrail"));
    }

    void anEmptyOrBrokenProjectSaysWhatToDo()
    {
        const Sandbox sandbox;
        Session session(sandbox.path());
        QTRY_VERIFY(session.label("State").contains("benchtrail import"));
        sandbox.write("benchtrail.toml", "sorce = 1");
        session.press(Qt::Key_F5);
        QTRY_VERIFY(session.label("State").contains("benchtrail.toml:1"));
    }

private:
    std::filesystem::path demoFolder() const { return m_scratch.path() / "demo"; }

    ScratchFolder m_scratch;
};

REGISTER_TEST(WindowTest);
#include "WindowTest.moc"
