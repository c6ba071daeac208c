#include "views/plots/PlotCanvas.h"

#include "model/base/Text.h"
#include "model/results/Numbers.h"
#include "model/results/Point.h"
#include "model/results/Timeline.h"
#include "views/plots/Marks.h"
#include "views/plots/MetricPlot.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <qcustomplot.h>

#include <algorithm>
#include <fmt/format.h>
#include <functional>
#include <map>
#include <string>
#include <utility>

namespace benchtrail {

namespace {

constexpr int leastPlotHeight = 84;
constexpr int axisLabelsHeight = 36;
constexpr int lineHeight = 20;

/// Groups the series into plots by metric and unit, with the model's own series first in each. An
/// overlay has the same colour in every plot.
std::vector<MetricPlot::Members> membersOf(const ModelHistory &history)
{
    std::vector<MetricPlot::Members> plots;
    std::map<std::string, std::size_t> colourOfLabel;
    for (const SeriesHistory &one : history.series) {
        if (one.overlayLabel.empty()) {
            plots.push_back({{&one, theme().accent}});
            continue;
        }
        const std::size_t colour =
            colourOfLabel.try_emplace(one.overlayLabel, colourOfLabel.size()).first->second;
        auto plot = std::ranges::find_if(plots, [&](const MetricPlot::Members &members) {
            return members.front().first->series.key.metric == one.series.key.metric
                   && members.front().first->series.unit == one.series.unit;
        });
        (plot == plots.end() ? plots.emplace_back() : *plot)
            .emplace_back(&one, overlayColour(colour));
    }
    return plots;
}

/// True if a plot would show only a flat line: one series with the same value at every commit, and
/// no findings. Such a metric is shown as a line of text instead.
bool isConstant(const MetricPlot::Members &members)
{
    const SeriesHistory &own = *members.front().first;
    return members.size() == 1 && own.findings.empty() && own.points.size() > 1
           && std::ranges::all_of(own.points, [&](const Point &point) {
                  return point.ok() && point.value == own.points.front().value;
              });
}

/// Converts a key of one axis to the key at the same place among the commits on another axis.
double carriedOver(double key, const CommitAxis &from, const CommitAxis &to)
{
    const double index = from.indexAt(key);
    const double nearest = std::clamp(std::round(index), 0.0,
                                      static_cast<double>(from.timeline().commits().size()) - 1);
    const std::optional<std::size_t> moved =
        to.timeline().indexOf(from.timeline().commits()[static_cast<std::size_t>(nearest)].id);
    return to.keyAt(moved ? static_cast<double>(*moved) + index - nearest : index);
}

} // namespace

PlotCanvas::PlotCanvas() : m_plot(new QCustomPlot), m_margins(new QCPMarginGroup(m_plot))
{
    m_plot->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->setPlottingHint(QCP::phFastPolylines);
    m_plot->plotLayout()->setRowSpacing(0);
    connect(m_plot, &QCustomPlot::afterLayout, this, [this] {
        for (const auto &plot : m_plots)
            plot->feedGraphs();
    });
    fill(this, m_plot);
    setHistory(nullptr, {});
}

PlotCanvas::~PlotCanvas() = default;

void PlotCanvas::setHistory(std::shared_ptr<const ModelHistory> history, const PlotOptions &options)
{
    m_plots.clear();
    m_measured.clear();
    m_plot->clearPlottables();
    m_plot->plotLayout()->clear();
    m_plot->setBackground(theme().panel);
    const std::unique_ptr<Scene> previous = std::exchange(
        m_scene, history ? std::make_unique<Scene>(std::move(history), options) : nullptr);
    m_plot->replot(QCustomPlot::rpQueuedReplot);
    if (!m_scene)
        return;

    const Timeline &timeline = m_scene->timeline();
    std::vector<bool> isMeasured(timeline.commits().size());
    for (const SeriesHistory &series : m_scene->history->series) {
        // The cursor skips commits that only another machine ran, as they cannot be compared here.
        if (series.series.key.machine != m_scene->history->machine)
            continue;
        for (const Point &point : series.points)
            isMeasured[timeline.indexOf(point.commit).value()] = true;
    }
    for (std::size_t index = 0; index < m_scene->axis.count(); ++index) {
        if (isMeasured[index])
            m_measured.push_back(index);
        if (!timeline.commits()[index].tags.empty())
            m_scene->tagged.push_back(index);
    }
    addPlots();
    if (previous && m_isZoomed)
        setView({carriedOver(m_view.low, previous->axis, m_scene->axis),
                 carriedOver(m_view.high, previous->axis, m_scene->axis)});
    else
        showAll();
}

void PlotCanvas::addPlots()
{
    std::vector<MetricPlot::Members> plots = membersOf(*m_scene->history);
    auto constants = std::stable_partition(plots.begin(), plots.end(), std::not_fn(isConstant));
    // Always keep one plot, because the commit axis and the cursor need it.
    constants += constants == plots.begin() && !plots.empty() ? 1 : 0;
    std::vector<std::string> lines;
    for (const MetricPlot::Members &members : std::span(constants, plots.end())) {
        const SeriesHistory &own = *members.front().first;
        lines.push_back(
            printable(fmt::format("{}: {} at all {}", own.series.key.metric,
                                  formatValue(own.points.front().value, own.series.unit),
                                  counted(own.points.size(), "measured commit"))));
    }
    plots.erase(constants, plots.end());
    for (const MetricPlot::Members &members : plots) {
        auto *rect = new QCPAxisRect(m_plot);
        const int row = static_cast<int>(m_plots.size());
        const bool isLast = &members == &plots.back();
        m_plot->plotLayout()->addElement(row, 0, rect);
        m_plot->plotLayout()->setRowStretchFactor(row, row == 0 ? 1.9 : isLast ? 1.3 : 1);
        rect->setMarginGroup(QCP::msLeft | QCP::msRight, m_margins);
        rect->setMinimumMargins({56, plotTitleHeight + 1, 34, 5});
        rect->setMinimumSize(50, 44);
        rect->axis(QCPAxis::atBottom)->setTickLabels(isLast);
        m_plots.push_back(std::make_unique<MetricPlot>(rect, *m_scene, members, row == 0));
    }
    for (const std::string &line : lines) {
        auto *text = new QCPTextElement(m_plot, qs(line), smallFont());
        text->setTextColor(theme().dimText);
        text->setTextFlags(Qt::AlignLeft | Qt::AlignVCenter);
        text->setMargins({56, 2, 0, 2});
        m_plot->plotLayout()->addElement(m_plot->plotLayout()->rowCount(), 0, text);
    }
    setMinimumHeight(leastPlotHeight * static_cast<int>(m_plots.size()) + axisLabelsHeight
                     + lineHeight * static_cast<int>(lines.size()));
}

void PlotCanvas::setView(Span keys)
{
    if (!m_scene)
        return;
    const Span whole = m_scene->axis.whole();
    const double width = std::min(keys.size(), whole.size());
    const double low = std::clamp(keys.low, whole.low, std::max(whole.low, whole.high - width));
    m_view = {low, low + width};
    m_isZoomed = width < whole.size();
    for (const auto &plot : m_plots)
        plot->show({low - width * 0.008, low + width * 1.008});
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void PlotCanvas::showAll()
{
    setView({0, HUGE_VAL});
}

void PlotCanvas::showIndices(double first, double last)
{
    if (m_scene)
        setView({m_scene->axis.keyAt(first - 0.5), m_scene->axis.keyAt(last + 0.5)});
}

void PlotCanvas::setMarks(std::optional<CommitId> cursor, std::optional<CommitRange> range)
{
    if (!m_scene)
        return;
    m_scene->cursor = cursor;
    m_scene->range = range;
    if (isVisible())
        m_plot->layer("overlay")->replot();
}

PlotFrame PlotCanvas::frameOf(std::size_t plot) const
{
    return m_plots.at(plot)->frame();
}

double PlotCanvas::keyAt(double x) const
{
    return m_plots.empty() ? 0 : frameOf(0).keyAt(x);
}

std::optional<CommitId> PlotCanvas::measuredNear(double key, int direction) const
{
    if (m_measured.empty())
        return std::nullopt;
    const auto keyOf = [this](std::size_t index) {
        return m_scene->axis.keyAt(static_cast<double>(index));
    };
    auto found = direction > 0 ? std::ranges::upper_bound(m_measured, key, {}, keyOf)
                               : std::ranges::lower_bound(m_measured, key, {}, keyOf);
    if (found == m_measured.end()
        || (found != m_measured.begin()
            && (direction < 0
                || (direction == 0 && key - keyOf(*(found - 1)) < keyOf(*found) - key))))
        --found;
    return m_scene->timeline().commits()[*found].id;
}

void PlotCanvas::paintTo(QCPPainter &painter, QSize size)
{
    m_plot->toPainter(&painter, size.width(), size.height());
}

bool PlotCanvas::event(QEvent *event)
{
    // QCustomPlot 2.1.0 reads the device pixel ratio only in its constructor.
    if ((event->type() == QEvent::Show || event->type() == QEvent::ScreenChangeInternal)
        && m_plot->bufferDevicePixelRatio() != devicePixelRatioF()) {
        m_plot->setBufferDevicePixelRatio(devicePixelRatioF());
        m_plot->replot(QCustomPlot::rpQueuedReplot);
    }
    if (event->type() == QEvent::Show)
        m_plot->replot(QCustomPlot::rpQueuedReplot);
    return QWidget::event(event);
}

} // namespace benchtrail
