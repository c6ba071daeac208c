#include "views/sweeps/SweepPlot.h"

#include "model/base/Text.h"
#include "model/report/SweepReport.h"
#include "model/results/DistinctNames.h"
#include "model/results/Numbers.h"
#include "model/results/Units.h"
#include "model/statistics/Statistics.h"
#include "views/plots/Tickers.h"
#include "views/sweeps/ColumnLabels.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <qcustomplot.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace benchtrail {

namespace {

constexpr std::size_t curvesNamed = 20;
/// With more points than this, only thin lines are drawn, which is a hundred times faster.
constexpr std::size_t mostDots = 1200;

/// Fits the axis to the numbers, logarithmically if they span a factor of 16 or more. A linear axis
/// spans at least `leastShare` of the highest number.
void fitAxis(QCPAxis *axis, const std::vector<double> &numbers, double leastShare,
             bool mayBeLogarithmic = true)
{
    auto [low, high] = std::ranges::minmax(numbers);
    const bool isLogarithmic = mayBeLogarithmic && low > 0 && high >= 16 * low;
    axis->setScaleType(isLogarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    if (isLogarithmic) {
        const double room = std::pow(high / low, 0.05);
        axis->setRange(low / room, high * room);
        return;
    }
    const double span = std::max({high - low, leastShare * std::abs(high),
                                  high == low && (high == 0 || leastShare == 0) ? 1.0 : 0.0});
    axis->setRange((low + high) / 2 - 0.56 * span, (low + high) / 2 + 0.56 * span);
}

/// True for values such as 1, 2, 4, 8. Evenly spaced values stay on a linear axis.
bool growsByFactors(const std::vector<double> &places)
{
    return median(places) - places.front() < 0.35 * (places.back() - places.front());
}

/// Returns the x coordinate of each value of the parameter. A logarithmic axis has no 0, so a value
/// of 0 is drawn at half of the next value.
std::vector<double> placesOf(const SweepPanel &panel)
{
    std::vector<double> places(panel.columns.size());
    for (std::size_t i = 0; i < places.size(); ++i)
        places[i] =
            panel.isNumeric ? numberOfParameter(panel.columns[i]).value() : static_cast<double>(i);
    if (panel.isNumeric && places.size() > 2 && places[0] == 0 && places.back() >= 16 * places[1]
        && growsByFactors(places))
        places[0] = places[1] / 2;
    return places;
}

/// Fits the x axis, and labels as many of the parameter's own values as there is room for.
void fitParameterAxis(QCPAxis *axis, const SweepPanel &panel, const std::vector<double> &places)
{
    const QStringList labels = columnLabelsOf(panel);
    const auto longest = static_cast<double>(std::ranges::max(labels, {}, &QString::size).size());
    const bool isSlanted = longest > 8 && longest * static_cast<double>(labels.size()) > 70;
    axis->setTickLabelRotation(isSlanted ? -30 : 0);
    fitAxis(axis, places, 0, panel.isNumeric && growsByFactors(places));
    const QCPRange range = axis->range();
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    double last = -1;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const double share =
            axis->scaleType() == QCPAxis::stLogarithmic
                ? std::log(places[i] / range.lower) / std::log(range.upper / range.lower)
                : (places[i] - range.lower) / range.size();
        if (share - last < (isSlanted ? 0.045 : 0.012 * (longest + 2)))
            continue;
        last = share;
        ticker->addTick(places[i], labels[static_cast<qsizetype>(i)]);
    }
    axis->setTicker(ticker);
}

/// The revisions of one curve share its colour, and the earlier ones are dashed.
void styleGraph(QCPGraph *graph, const Curve &curve, bool isOnlyGroup, bool isDense)
{
    static constexpr std::array shapes = {QCPScatterStyle::ssCircle, QCPScatterStyle::ssSquare,
                                          QCPScatterStyle::ssDiamond, QCPScatterStyle::ssTriangle};
    static constexpr std::array dashes = {Qt::DashLine, Qt::DotLine, Qt::DashDotLine,
                                          Qt::DashDotDotLine};
    const std::size_t hue = isOnlyGroup ? curve.age : curve.group;
    const QColor colour = hue == 0 ? theme().accent : overlayColour(hue - 1);
    graph->setPen(
        QPen(colour,
             isDense          ? 0
             : curve.age == 0 ? 1.6
                              : 1,
             curve.age == 0 ? Qt::SolidLine : dashes.at((curve.age - 1) % dashes.size())));
    graph->setAntialiased(!isDense);
    if (!isDense || curve.points.size() == 1)
        graph->setScatterStyle(
            {shapes.at(hue % shapes.size()), colour, curve.age == 0 ? colour : theme().panel, 5});
}

} // namespace

SweepPlot::SweepPlot()
    : SweepView("Curves"), m_plot(new QCustomPlot), m_margins(new QCPMarginGroup(m_plot))
{
    m_plot->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->setMinimumSize(200, 160);
    m_plot->setAutoAddPlottableToLegend(false);
    m_plot->plotLayout()->clear();
    m_plot->setBackground(theme().panel);
    fill(this, m_plot);
}

QCPAxisRect *SweepPlot::addRect(QCPLayoutGrid *grid, const QString &label, bool isLast)
{
    auto *rect = new QCPAxisRect(m_plot);
    grid->addElement(grid->rowCount(), 0, rect);
    rect->setMarginGroup(QCP::msLeft | QCP::msRight, m_margins);
    rect->setMinimumMargins({64, 10, 24, 4});
    for (const QCPAxis::AxisType side : {QCPAxis::atBottom, QCPAxis::atLeft}) {
        styleAxis(rect->axis(side), side == QCPAxis::atLeft);
        rect->axis(side)->setLabelFont(smallFont(QFont::DemiBold));
        rect->axis(side)->setLabelColor(theme().text);
    }
    rect->axis(QCPAxis::atLeft)->setLabel(label);
    fitParameterAxis(rect->axis(QCPAxis::atBottom), *panel(), m_places);
    rect->axis(QCPAxis::atBottom)->setTickLabels(isLast);
    rect->axis(QCPAxis::atBottom)->setLabel(isLast ? qs(printable(panel()->key)) : QString());
    return rect;
}

void SweepPlot::rebuild()
{
    m_plot->clearItems();
    m_plot->clearPlottables();
    m_plot->plotLayout()->clear();
    m_plot->setBackground(theme().panel);
    if (isVisible())
        m_plot->replot(QCustomPlot::rpQueuedReplot);
    m_values = m_ratios = nullptr;
    if (!panel())
        return;
    m_places = placesOf(*panel());
    std::vector<double> values;
    std::vector<double> ratios = {1};
    for (const Curve &curve : panel()->curves) {
        for (const SweepPoint &point : curve.points) {
            values.push_back(point.value);
            if (point.ratio())
                ratios.push_back(*point.ratio());
        }
    }
    const DisplayUnit unit =
        displayUnit(std::sqrt(std::abs(median(values) * std::ranges::max(values))), panel()->unit);
    m_unitSize = unit.size;
    for (double &value : values)
        value /= m_unitSize;

    auto *plots = new QCPLayoutGrid;
    m_plot->plotLayout()->addElement(0, 0, plots);
    const auto fitValues = [](QCPAxisRect *rect, const std::vector<double> &numbers, int tickCount,
                              const char *suffix) {
        QCPAxis *axis = rect->axis(QCPAxis::atLeft);
        fitAxis(axis, numbers, 0.1);
        axis->setTicker(
            makeValueTicker(tickCount, false, axis->scaleType() == QCPAxis::stLogarithmic, suffix));
    };
    m_values = addRect(
        plots, qs(printable(panel()->metric + (unit.name.empty() ? "" : " (" + unit.name + ")"))),
        ratios.size() == 1);
    fitValues(m_values, values, 4, "");
    if (ratios.size() > 1) {
        m_ratios = addRect(
            plots, "ratio to\n" + qs(printable(elided(panel()->reference.value, 16))), true);
        fitValues(m_ratios, ratios, 3, "×");
        plots->setRowStretchFactors({1.9, 1});
    }

    auto *side = new QCPLayoutGrid;
    auto *legend = new QCPLegend;
    m_plot->plotLayout()->addElement(0, 1, side);
    m_plot->plotLayout()->setColumnStretchFactor(1, 0.001);
    side->addElement(0, 0, legend);
    side->addElement(1, 0, new QCPLayoutElement(m_plot));
    side->setRowStretchFactor(0, 0.001);
    legend->setLayer("legend");
    legend->setBrush(Qt::NoBrush);
    legend->setBorderPen(Qt::NoPen);
    legend->setFont(smallFont());
    legend->setTextColor(theme().text);
    legend->setIconSize(28, 12);
    addCurves(legend);
}

void SweepPlot::addCurves(QCPLegend *legend)
{
    const std::vector<Curve> &curves = panel()->curves;
    std::vector<std::string> labels;
    std::size_t pointCount = 0;
    for (const Curve &curve : curves) {
        labels.push_back(curve.label);
        pointCount += curve.points.size();
    }
    const DistinctNames names(std::move(labels));
    for (const Curve &curve : curves) {
        QVector<QCPGraphData> values;
        QVector<QCPGraphData> ratios;
        for (const SweepPoint &point : curve.points) {
            values.append({m_places[point.column], point.value / m_unitSize});
            if (point.ratio())
                ratios.append({m_places[point.column], *point.ratio()});
        }
        const auto addGraph = [&](QCPAxisRect *rect, const QVector<QCPGraphData> &points) {
            QCPGraph *graph =
                m_plot->addGraph(rect->axis(QCPAxis::atBottom), rect->axis(QCPAxis::atLeft));
            graph->data()->set(points, true);
            styleGraph(graph, curve, curves.back().group == 0, pointCount > mostDots);
            return graph;
        };
        QCPGraph *graph = addGraph(m_values, values);
        if (!ratios.empty())
            addGraph(m_ratios, ratios);
        if (static_cast<std::size_t>(legend->itemCount()) < curvesNamed) {
            graph->setName(qs(printable(names.shortened(curve.label, 40))));
            graph->addToLegend(legend);
        }
    }
    if (curves.size() > curvesNamed) {
        auto *more = new QCPTextElement(
            m_plot, QString("and %1 more; filter them").arg(curves.size() - curvesNamed),
            smallFont());
        more->setTextColor(theme().dimText);
        legend->addElement(more);
    }
}

void SweepPlot::showSpot()
{
    const SweepPoint &point = panel()->curves[spot()->curve].points[spot()->point];
    m_plot->clearItems();
    const auto mark = [&](QCPAxisRect *rect, double value) {
        auto *ring = new QCPItemTracer(m_plot);
        ring->setLayer("overlay");
        ring->setClipAxisRect(rect);
        ring->setStyle(QCPItemTracer::tsCircle);
        ring->setSize(12);
        ring->setPen(QPen(theme().text, 1.5));
        ring->position->setAxes(rect->axis(QCPAxis::atBottom), rect->axis(QCPAxis::atLeft));
        ring->position->setCoords(m_places[point.column], value);
    };
    mark(m_values, point.value / m_unitSize);
    if (point.ratio())
        mark(m_ratios, *point.ratio());
    m_plot->layer("overlay")->replot();
}

std::optional<SweepView::Spot> SweepPlot::spotAt(QPointF position) const
{
    const bool isRatio = m_ratios && position.y() > m_ratios->top();
    const QCPAxisRect *rect = isRatio ? m_ratios : m_values;
    std::optional<Spot> nearest;
    double least = 24;
    for (std::size_t curve = 0; curve < panel()->curves.size(); ++curve) {
        const std::vector<SweepPoint> &points = panel()->curves[curve].points;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const std::optional<double> value =
                isRatio ? points[i].ratio() : points[i].value / m_unitSize;
            const double distance =
                value ? std::hypot(
                    rect->axis(QCPAxis::atBottom)->coordToPixel(m_places[points[i].column])
                        - position.x(),
                    rect->axis(QCPAxis::atLeft)->coordToPixel(*value) - position.y())
                      : HUGE_VAL;
            if (distance <= least) {
                least = distance;
                nearest = Spot{curve, i};
            }
        }
    }
    return nearest;
}

void SweepPlot::showEvent(QShowEvent * /*event*/)
{
    // QCustomPlot 2.1.0 reads the device pixel ratio only in its constructor.
    m_plot->setBufferDevicePixelRatio(devicePixelRatioF());
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void SweepPlot::paintTo(QCPPainter &painter, QSize size)
{
    m_plot->toPainter(&painter, size.width(), size.height());
}

Drawing drawingOf(std::span<const SweepPanel> panels, int width, bool isSynthetic)
{
    constexpr int titleHeight = 34;
    constexpr int plotHeight = 480;
    const auto paint = [all = std::vector(panels.begin(), panels.end()), width,
                        isSynthetic](QCPPainter &painter) {
        for (const SweepPanel &panel : all) {
            const QRect row(14, 8, width - 28, titleHeight - 8);
            painter.setFont(smallFont());
            painter.setPen(theme().dimText);
            painter.drawText(row, Qt::AlignRight | Qt::AlignVCenter,
                             isSynthetic ? "Synthetic data" : "");
            QFont font = QApplication::font();
            font.setWeight(QFont::DemiBold);
            painter.setFont(font);
            painter.setPen(theme().text);
            painter.drawText(row, Qt::AlignVCenter,
                             painter.fontMetrics().elidedText(qs(titleOf(panel)), Qt::ElideMiddle,
                                                              row.width() - 120));
            painter.translate(0, titleHeight);
            SweepPlot plot;
            plot.setPanel(std::make_shared<const SweepPanel>(panel));
            plot.paintTo(painter, {width, plotHeight});
            painter.translate(0, plotHeight);
        }
    };
    return {{width, (titleHeight + plotHeight) * static_cast<int>(panels.size())}, paint};
}

} // namespace benchtrail
