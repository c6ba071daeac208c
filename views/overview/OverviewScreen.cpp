#include "views/overview/OverviewScreen.h"

#include "views/overview/IncidentList.h"
#include "views/overview/MeanTrend.h"
#include "views/overview/ModelTable.h"
#include "views/plots/Picture.h"
#include "views/shell/Context.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Widgets.h"

#include <QCheckBox>
#include <QSplitter>
#include <QTabWidget>
#include <QWidget>

namespace benchtrail {

QWidget *makeOverviewScreen(Context &context, const Live<ProjectSettings> &settings,
                            const Live<Agenda> &agenda, IncidentFocus &focus,
                            const Live<Trends> &trends)
{
    auto *incidents = new IncidentList(context, agenda, focus);
    auto *trend = new MeanTrend(context, settings, trends);
    QTabWidget *models = makeTabs(
        "Model views",
        {{"Models", new ModelTable(context, settings, agenda, trends, ModelTable::Style::Figures)},
         {"Heat map",
          new ModelTable(context, settings, agenda, trends, ModelTable::Style::HeatMap)}});
    QWidget *incidentBar = makeBar({incidents->headline(), stretch, incidents->showsAll()});
    QWidget *trendBar =
        makeBar({trend->headline(), makeExportButton(context, trend)}, trend->headline());
    incidentBar->setMinimumHeight(trendBar->sizeHint().height());
    QSplitter *top = makeSplitter(
        "overview-trend", Qt::Horizontal,
        {makeColumn({incidentBar, incidents}, incidents), makeColumn({trendBar, trend}, trend)},
        {6200, 3800});
    QWidget *screen = makeSplitter("overview-models", Qt::Vertical, {top, models}, {3700, 6300});
    screen->setFocusProxy(incidents);
    addCommand(screen, "Models or &Heat Map", {{"H"}},
               [models] { models->setCurrentIndex(1 - models->currentIndex()); });
    return screen;
}

} // namespace benchtrail
