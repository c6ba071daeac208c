#include "views/shell/WindowState.h"
#include "app/workflows/triage/Deciding.h"
#include "tests/support/Test.h"
#include "tests/window/DemoProject.h"
#include "tests/window/Session.h"
#include "views/collect/ReadingTable.h"
#include "views/models/ModelNodes.h"
#include "views/plots/PlotStack.h"
#include "views/table/TableModel.h"
#include "views/widgets/Theme.h"

#include <QSignalSpy>
#include <QTreeView>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

/// Counts the signals of each part of the project.
struct PartSpies
{
    explicit PartSpies(const WindowState &state)
        : settings(&state.settings, &LiveSignal::changed),
          catalog(&state.catalog, &LiveSignal::changed),
          agenda(&state.agenda, &LiveSignal::changed), sources(&state.sources, &LiveSignal::changed)
    {
    }

    std::string signalled() const
    {
        return std::string(settings.empty() ? "" : "settings ")
               + (catalog.empty() ? "" : "catalog ") + (agenda.empty() ? "" : "agenda ")
               + (sources.empty() ? "" : "sources ");
    }

    QSignalSpy settings;
    QSignalSpy catalog;
    QSignalSpy agenda;
    QSignalSpy sources;
};

std::size_t seriesPlottedIn(const QWidget &parent)
{
    for (QWidget *child : parent.findChildren<QWidget *>()) {
        if (const auto *canvas = dynamic_cast<PlotCanvas *>(child); canvas && canvas->isVisible())
            return canvas->scene() ? canvas->scene()->history->series.size() : 0;
    }
    return 0;
}

} // namespace

class WindowStateTest : public QObject
{
    Q_OBJECT

private slots:
    void aDecisionReplacesOnlyTheAgenda()
    {
        const DemoProject demo;
        Session session(demo.path());
        session.awaitFirstPoll();
        session.press("Ctrl+2");
        const auto &nodes = dynamic_cast<ModelNodes &>(*session.find<QTreeView>("Models").model());
        const auto isMarked = [&] {
            return nodes.worstOf(nodes.nodeAt(nodes.indexOf("llama_8b/decode"))) != nullptr;
        };
        QVERIFY(isMarked());
        const PartSpies parts(session.state());
        const QSignalSpy rebuilds(&nodes, &QAbstractItemModel::modelReset);
        const QSignalSpy trends(&session.state().trends, &LiveSignal::changed);

        session.press("Ctrl+4");
        for (int incident = 0; incident < 4; ++incident)
            session.press("N");
        QCOMPARE(session.column("Agenda", 2), "noise|noise|noise|noise");
        session.press("Ctrl+2");
        QVERIFY(!isMarked());
        QCOMPARE(parts.signalled(), "agenda ");
        QVERIFY(rebuilds.empty());
        QVERIFY(trends.empty());
        session.press("Ctrl+1");
        QCOMPARE(session.label("Headline"), "No open incident");
    }

    void aDecisionFromElsewhereReplacesOnlyTheAgendaAndNewResultsEverything()
    {
        DemoProject demo;
        Session session(demo.path());
        session.awaitFirstPoll();
        const PartSpies parts(session.state());

        endMeeting(findProject(demo.path()), "Somebody else");
        QTRY_COMPARE_WITH_TIMEOUT(session.state().agenda->decisions.size(), 1U, 60'000);
        QCOMPARE(parts.signalled(), "agenda ");
        demo.importCsv("commit,branch,benchmark,value\nfeedbeef,topic,aaa,1\n");
        QTRY_COMPARE_WITH_TIMEOUT(parts.signalled(), "settings catalog agenda sources ", 60'000);
    }

    void anOverlayStaysInModels()
    {
        const DemoProject demo;
        Session session(demo.path());
        session.press("Ctrl+4");
        const std::size_t own = seriesPlottedIn(session.window());
        QVERIFY(own > 0);

        session.press("Ctrl+2");
        session.press("Shift+M");
        session.clickRow("Models", "vae", 0, Qt::ControlModifier);
        const std::size_t overlaid = seriesPlottedIn(session.window());
        QVERIFY(overlaid > own);
        session.press("Ctrl+4");
        QCOMPARE(seriesPlottedIn(session.window()), own);
        session.press("Ctrl+2");
        QCOMPARE(seriesPlottedIn(session.window()), overlaid);
    }

    void theNoteOfAReadingHasTheNormalTextColour()
    {
        WindowState state;
        ReadingTable table(state.context);
        Reading reading;
        reading.samples.status = Status::Ok;
        reading.samples.values = {1.0};
        reading.note = "The GPU was busy.";
        table.put(reading);
        QTRY_COMPARE(table.model()->rowCount(), 1);
        const Cell &note = dynamic_cast<TableModel &>(*table.model()).cell(0, 7);
        QCOMPARE(note.text, reading.note);
        QVERIFY(!note.colour.isValid());
    }

    void aTableCachesARowUntilTheThemeChanges()
    {
        int made = 0;
        TableModel model;
        model.setContents(std::vector<Column>(2),
                          {1, [&made](std::size_t) {
                               ++made;
                               return std::vector<Cell>(2, Cell{"text", theme().dimText});
                           }});
        applyTheme(Scheme::Dark);
        const QColor dark = model.cell(0, 1).colour;
        QCOMPARE(model.cell(0, 0).colour, dark);
        QCOMPARE(made, 1);
        applyTheme(Scheme::Light);
        QVERIFY(model.cell(0, 1).colour != dark);
    }
};

REGISTER_TEST(WindowStateTest);

#include "WindowStateTest.moc"
