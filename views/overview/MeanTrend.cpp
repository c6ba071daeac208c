#include "views/overview/MeanTrend.h"

#include "model/answers/ModelHistory.h"
#include "model/answers/Summaries.h"
#include "model/answers/Trends.h"
#include "model/base/Text.h"
#include "model/results/Numbers.h"
#include "model/results/Point.h"
#include "model/results/Series.h"
#include "model/results/Timeline.h"
#include "views/plots/CommitAxis.h"
#include "views/plots/Scene.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Widgets.h"

#include <QLayout>
#include <QSizePolicy>

#include <fmt/format.h>

#include <memory>
#include <vector>

namespace benchtrail {

namespace {

/// Returns the series to average and a title for them. These are the latencies in scope or, if
/// there are none, the series for which higher is better.
std::pair<std::vector<SeriesId>, const char *> seriesToAverage(const Selection &selection)
{
    const Catalog &catalog = selection.catalog();
    std::vector<SeriesId> latencies;
    std::vector<SeriesId> rates;
    for (const ModelChoice &choice : selection.modelsInScope()) {
        for (const std::size_t index :
             catalog.models[choice.model].machines[choice.machine].series) {
            const Series &series = catalog.series[index];
            if (series.key.metric == metrics::latency && !series.isMuted)
                latencies.push_back(series.id);
            else if (series.better == Better::Higher)
                rates.push_back(series.id);
        }
    }
    return latencies.empty() ? std::pair(rates, "Rates") : std::pair(latencies, "Latency");
}

} // namespace

MeanTrend::MeanTrend(Context &context, const Live<ProjectSettings> &settings,
                     const Live<Trends> &trends)
    : m_context(context), m_settings(settings), m_trends(trends),
      m_headline(makeLabel(Look::Heading)), m_whenEmpty(makeParagraph(Look::Dim, "No trend"))
{
    setAccessibleName("Mean trend");
    setMouseTracking(true);
    m_headline->setAccessibleName("Trend");
    m_headline->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_whenEmpty->setAlignment(Qt::AlignCenter);
    fill(layout()->itemAt(0)->widget(), m_whenEmpty);
    const auto request = whenVisible(this, [this] { refresh(); });
    connect(&context.selection, &Selection::scopeChanged, this, request);
    connect(&trends, &LiveSignal::changed, this, request);
}

void MeanTrend::refresh()
{
    const std::shared_ptr<const Trends> &trends = m_trends.shared();
    const Timeline &timeline = m_context.catalog->timeline;
    const auto [members, name] = seriesToAverage(m_context.selection);
    const bool isReady = trends && trends->end <= timeline.mainLine().size();
    const bool hasTrend = isReady && trends->columnCount > 1 && !members.empty();
    m_whenEmpty->setText(isReady ? "A trend needs timings or rates at two commits or more."
                                 : "Reading the trends…");
    m_whenEmpty->setVisible(!hasTrend);
    m_headline->setText("Overall trend");
    if (!hasTrend)
        return setHistory(nullptr, {});

    const std::vector<double> ratios = meanTrend(*trends, members);
    const auto history =
        std::make_shared<ModelHistory>(ModelHistory{.benchmark = name,
                                                    .settings = m_settings.shared(),
                                                    .catalog = m_context.catalog.shared(),
                                                    .agenda = std::make_shared<Agenda>()});
    SeriesHistory &mean = history->series.emplace_back();
    mean.series.key.metric =
        fmt::format("geomean of {}", counted(members.size(), "series", "series"));
    for (std::size_t column = 0; column < ratios.size(); ++column)
        mean.points.push_back(
            {timeline.commits()[trends->lastIndexOf(column)].id, Status::Ok, ratios[column]});
    mean.trend = mean.points;
    m_headline->setText(
        qs(fmt::format("{} {} over this range", name, formatChange(1, ratios.back(), ""))));
    setHistory(history, {.axis = AxisKind::Dates, .scale = ValueScale::Percent});
    showIndices(static_cast<double>(trends->begin), static_cast<double>(trends->end) - 1);
}

void MeanTrend::mouseMoveEvent(QMouseEvent *event)
{
    setMarks(measuredNear(keyAt(event->position().x())), std::nullopt);
}

void MeanTrend::leaveEvent(QEvent * /*event*/)
{
    setMarks(std::nullopt, std::nullopt);
}

} // namespace benchtrail
