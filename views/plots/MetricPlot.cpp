#include "views/plots/MetricPlot.h"

#include "model/base/Text.h"
#include "model/results/Commit.h"
#include "model/results/Numbers.h"
#include "model/results/Point.h"
#include "model/results/Series.h"
#include "model/results/Units.h"
#include "views/plots/Marks.h"
#include "views/plots/Tickers.h"
#include "views/widgets/Theme.h"

#include <QPainter>
#include <QPen>
#include <QPointF>
#include <QRectF>
#include <QVector>

#include <qcustomplot.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace benchtrail {

namespace {

class LayerPainter : public QCPLayerable
{
public:
    LayerPainter(QCustomPlot *plot, const char *layer, std::function<void(QPainter &)> paint)
        : QCPLayerable(plot, layer), m_paint(std::move(paint))
    {
    }

protected:
    void applyDefaultAntialiasingHint(QCPPainter *painter) const override
    {
        painter->setRenderHint(QPainter::Antialiasing);
    }
    void draw(QCPPainter *painter) override { m_paint(*painter); }

private:
    std::function<void(QPainter &)> m_paint;
};

DisplayUnit unitOf(const SeriesHistory &history)
{
    const auto newest =
        std::find_if(history.points.rbegin(), history.points.rend(),
                     [](const Point &point) { return point.ok() && point.value != 0; });
    return displayUnit(newest == history.points.rend() ? 1 : newest->value, history.series.unit);
}

bool isStepped(const Trace &trace)
{
    return trace.history->series.kind == Kind::Exact;
}

void setData(QCPGraph *graph, const std::vector<QPointF> &points)
{
    QVector<QCPGraphData> data;
    data.reserve(std::ssize(points));
    for (const QPointF &point : points)
        data.append({point.x(), point.y()});
    graph->data()->set(data, true);
}

std::string titleOf(const Series &series, const Scene &scene, const DisplayUnit &unit)
{
    const SeriesKey &key = series.key;
    std::string title = key.metric;
    if (key.machine != scene.history->machine)
        title +=
            (key.benchmark == scene.history->benchmark ? "" : " of " + elided(key.benchmark, 40))
            + " for " + key.machine;
    if (scene.options.scale != ValueScale::Percent && !unit.name.empty())
        title += " (" + unit.name + ")";

    return series.isMuted ? title + ", muted" : title;
}

} // namespace

MetricPlot::MetricPlot(QCPAxisRect *rect, const Scene &scene, const Members &members,
                       bool isTopPlot)
    : m_rect(rect), m_scene(scene)
{
    QCustomPlot *plot = rect->parentPlot();
    QCPAxis *keys = rect->axis(QCPAxis::atBottom);
    QCPAxis *values = rect->axis(QCPAxis::atLeft);
    const Series &own = members.front().first->series;
    const DisplayUnit unit = unitOf(*members.front().first);
    m_title = titleOf(own, scene, unit);
    m_isLogarithmic = scene.options.scale == ValueScale::Logarithmic;
    for (const auto &[history, colour] : members) {
        m_traces.emplace_back(*history, scene, unit.size, colour);
        m_isLogarithmic =
            m_isLogarithmic && std::ranges::none_of(history->points, [](const Point &point) {
                return point.ok() && point.value <= 0;
            });
    }
    if (const Point *reference = m_traces.front().reference)
        m_title += ", 100% at " + shortName(scene.timeline().at(reference->commit).name);
    if (scene.options.scale == ValueScale::Logarithmic)
        m_title += m_isLogarithmic ? ", logarithmic" : ", linear since it reaches 0";

    styleAxis(keys, false);
    styleAxis(values, true);
    const bool isPercent = scene.options.scale == ValueScale::Percent;
    keys->setTicker(makeCommitTicker(scene.axis, plot));
    values->setTicker(makeValueTicker(isTopPlot ? 3 : 2, own.unit == units::count && !isPercent,
                                      m_isLogarithmic, isPercent ? "%" : ""));
    values->setScaleType(m_isLogarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    m_graphs.resize(m_traces.size());
    for (std::size_t i = m_traces.size(); i-- > 0;) { // in reverse, so the main series is on top
        m_graphs[i] = {plot->addGraph(keys, values), plot->addGraph(keys, values)};
        m_graphs[i].first->setLineStyle(isStepped(m_traces[i]) ? QCPGraph::lsStepLeft
                                                               : QCPGraph::lsLine);
        m_graphs[i].first->setAntialiased(!isStepped(m_traces[i]));
        m_graphs[i].second->setLineStyle(QCPGraph::lsNone);
        for (QCPGraph *graph : {m_graphs[i].first, m_graphs[i].second})
            graph->setAdaptiveSampling(false);
    }

    const auto addPainter = [&](const char *layer, const std::function<void(Marks &)> &paint) {
        m_painters.push_back(
            std::make_unique<LayerPainter>(plot, layer, [this, paint](QPainter &painter) {
                const PlotFrame current = frame();
                Marks marks(painter, current, m_scene, m_traces);
                paint(marks);
            }));
    };
    addPainter("grid", &Marks::paintBehindLines);
    addPainter("axes",
               [this, isTopPlot](Marks &marks) { marks.paintOverLines(m_title, isTopPlot); });
    addPainter("overlay", &Marks::paintCursor);
}

MetricPlot::~MetricPlot() = default;

PlotFrame MetricPlot::frame() const
{
    const QCPRange keys = m_rect->axis(QCPAxis::atBottom)->range();
    const QCPRange values = m_rect->axis(QCPAxis::atLeft)->range();
    // QCustomPlot measures y upward from the last row of pixels, hence the shift by one.
    return {QRectF(m_rect->rect()).translated(0, -1),
            {keys.lower, keys.upper},
            {values.lower, values.upper},
            m_isLogarithmic};
}

std::optional<Span> MetricPlot::valuesToShow(Span keys) const
{
    std::optional<Span> values;
    const auto include = [&](double value) {
        values = values ? Span{std::min(values->low, value), std::max(values->high, value)}
                        : Span{value, value};
    };
    for (const Trace &trace : m_traces) {
        if (const std::optional<Span> ofLine = valuesWithin(trace.line, keys, isStepped(trace))) {
            include(ofLine->low);
            include(ofLine->high);
        }
        for (const QPointF &point : pointsWithin(trace.offMain, keys))
            include(point.y());
    }
    const Trace &own = m_traces.front();
    if (own.divisor == 0)
        return values;
    if (const Point *overlaid =
            m_scene.options.overlaidCommit
                ? pointAt(*own.history, *m_scene.options.overlaidCommit, m_scene.timeline())
                : nullptr;
        overlaid && overlaid->ok())
        include(own.shown(overlaid->value));
    // Include a golden's limit only if it is near the values, as a distant one would flatten the
    // line.
    const std::optional<Span> ofPoints = values;
    for (std::size_t step = 0; ofPoints && step < own.history->goldens.size(); ++step) {
        const Span held = spanOfGolden(*own.history, step, m_scene.axis);
        if (!own.history->goldens[step].value || held.high <= keys.low || held.low >= keys.high)
            continue;
        const double limit = own.shown(limitOf(own.history->goldens[step], own.history->series));
        if (limit > ofPoints->low / 1.15 && limit < ofPoints->high * 1.15)
            include(limit);
    }
    return values;
}

void MetricPlot::show(Span keys)
{
    m_rect->axis(QCPAxis::atBottom)->setRange(keys.low, keys.high);
    QCPAxis *axis = m_rect->axis(QCPAxis::atLeft);
    std::optional<Span> values = valuesToShow(keys);
    axis->setTickLabels(values.has_value());
    if (!values)
        return;
    if (m_isLogarithmic)
        values = Span{std::log(values->low), std::log(values->high)};
    const double centre = (values->low + values->high) / 2;
    const bool isCount = m_traces.front().history->series.unit == units::count
                         && m_scene.options.scale == ValueScale::Absolute;
    // A minimum span keeps noise of a tenth of a percent from looking like a real change.
    const double least =
        m_isLogarithmic ? 0.04 : std::max(std::abs(centre) * 0.04, isCount ? 2.0 : 0.0);
    const double span = std::max(values->size(), least) > 0 ? std::max(values->size(), least) : 1;
    const double bottom = centre - 0.66 * span;
    const double top = centre + 0.74 * span;
    if (m_isLogarithmic)
        axis->setRange(std::exp(bottom), std::exp(top));
    else
        axis->setRange(values->low >= 0 ? std::max(bottom, -0.06 * span) : bottom, top);
}

void MetricPlot::feedGraphs()
{
    const PlotFrame current = frame();
    for (std::size_t i = 0; i < m_traces.size(); ++i) {
        const Trace &trace = m_traces[i];
        const ThinnedLine thin = thinned(trace.line, current.keys, isStepped(trace),
                                         std::max(current.area.width(), 1.0));
        const auto [line, dots] = m_graphs[i];
        // A pen of more than one device pixel is a hundred times slower on a dense line.
        line->setPen(QPen(trace.colour, thin.isDense ? 0 : 1));
        setData(line, thin.line);
        dots->setScatterStyle({QCPScatterStyle::ssCircle, QPen(Qt::NoPen), trace.colour,
                               thin.dots.size() < 40 && !thin.isDense ? 5.5 : 3.6});
        dots->setPen(Qt::NoPen);
        setData(dots, thin.dots);
    }
}

} // namespace benchtrail
