#include "views/models/SeriesPlot.h"

#include "model/Units.h"
#include "model/analysis/Statistics.h"
#include "views/Theme.h"
#include "views/Widgets.h"
#include "views/models/CommitDetails.h"

#include <qcustomplot.h>

#include <algorithm>

namespace benchtrail {
namespace {

constexpr double titleHeight = 22;

/// Paints in pixels at each replot, so that labels can avoid one another at any zoom.
class Painter : public QCPLayerable
{
public:
    Painter(QCustomPlot *plot, const char *layer, std::function<void(QCPPainter &)> paint)
        : QCPLayerable(plot, layer), m_paint(std::move(paint))
    {
    }

protected:
    void applyDefaultAntialiasingHint(QCPPainter *painter) const override
    {
        painter->setAntialiasing(true);
    }
    void draw(QCPPainter *painter) override { m_paint(*painter); }

private:
    std::function<void(QCPPainter &)> m_paint;
};

class ValueTicker : public QCPAxisTicker
{
public:
    explicit ValueTicker(bool isWhole) : m_isWhole(isWhole) { setTickCount(4); }

protected:
    double getTickStep(const QCPRange &range) override
    {
        const double step = QCPAxisTicker::getTickStep(range);
        return m_isWhole ? std::ceil(step) : step;
    }

    QString getTickLabel(double tick, const QLocale & /*locale*/, QChar /*format*/,
                         int /*precision*/) override
    {
        return QLocale(QLocale::English).toString(tick, 'g', 7);
    }

private:
    bool m_isWhole;
};

DisplayUnit unitOf(const SeriesHistory &history)
{
    std::vector<double> values;
    for (const Point &point : history.points) {
        if (point.ok())
            values.push_back(point.value);
    }
    return displayUnit(values.empty() ? 1 : median(values), history.series.unit);
}

QPolygonF triangle(QPointF centre, bool pointsUp)
{
    const double flip = pointsUp ? 1 : -1;
    return QList{centre + QPointF(0, -6 * flip), centre + QPointF(5.5, 4 * flip),
                 centre + QPointF(-5.5, 4 * flip)};
}

} // namespace

SeriesPlot::SeriesPlot(QCPAxisRect *rect, const SeriesHistory &history, const Overview &overview,
                       std::string title)
    : m_rect(rect), m_history(history), m_overview(overview), m_title(std::move(title)),
      m_unit(unitOf(history))
{
    rect->axis(QCPAxis::atLeft)
        ->setTicker(QSharedPointer<ValueTicker>::create(history.series.unit == units::count));
    addGraphs();
    addPainter("grid", &SeriesPlot::paintLevels);
    addPainter("grid", &SeriesPlot::paintGoldens);
    addPainter("axes", &SeriesPlot::paintMarks);
    addPainter("axes", &SeriesPlot::paintFindings);
    addPainter("overlay", &SeriesPlot::paintCursor);
}

SeriesPlot::~SeriesPlot() = default;

void SeriesPlot::addPainter(const char *layer, void (SeriesPlot::*paint)(QCPPainter &) const)
{
    m_painters.push_back(
        std::make_unique<Painter>(m_rect->parentPlot(), layer,
                                  [this, paint](QCPPainter &painter) { (this->*paint)(painter); }));
}

double SeriesPlot::keyOf(CommitId commit) const
{
    return static_cast<double>(m_overview.timeline.indexOf(commit).value());
}

QPointF SeriesPlot::pixelOf(double key, double value) const
{
    return {m_rect->axis(QCPAxis::atBottom)->coordToPixel(key),
            m_rect->axis(QCPAxis::atLeft)->coordToPixel(value / m_unit.size)};
}

void SeriesPlot::addGraphs()
{
    const Timeline &timeline = m_overview.timeline;
    const std::set<CommitId> &measured = m_overview.coverage.at(m_history.series.key.machine);
    QVector<QCPGraphData> onMain;
    QVector<QCPGraphData> offMain;
    auto point = m_history.points.begin();
    for (const Commit &commit : timeline.commits()) {
        const bool isPresent = point != m_history.points.end() && point->commit == commit.id;
        // The line breaks where the machine ran and gave no value, not where it never ran.
        if (isPresent || measured.contains(commit.id))
            (commit.onMain() ? onMain : offMain)
                .append({keyOf(commit.id),
                         isPresent && point->ok() ? point->value / m_unit.size : qQNaN()});
        point += isPresent ? 1 : 0;
    }

    const auto addGraph = [&](const QVector<QCPGraphData> &data, QCPGraph::LineStyle line,
                              const QCPScatterStyle &scatter) {
        QCPGraph *graph = m_rect->parentPlot()->addGraph(m_rect->axis(QCPAxis::atBottom),
                                                         m_rect->axis(QCPAxis::atLeft));
        graph->data()->set(data, true);
        graph->setPen(QPen(theme().accent, 1)); // a wider pen is a hundred times slower
        graph->setLineStyle(line);
        graph->setScatterStyle(scatter);
        return graph;
    };
    const double dotSize = m_history.points.size() < 60    ? 6
                           : m_history.points.size() < 200 ? 4
                                                           : 2.6;
    addGraph(onMain, m_history.series.kind == Kind::Exact ? QCPGraph::lsStepLeft : QCPGraph::lsLine,
             {QCPScatterStyle::ssCircle, QPen(Qt::transparent), theme().accent, dotSize});
    m_offMainGraph =
        addGraph(offMain, QCPGraph::lsNone, {QCPScatterStyle::ssDiamond, theme().accent, 7});
}

void SeriesPlot::fitValues(std::size_t shownCommits)
{
    m_shownCommits = static_cast<double>(shownCommits);
    m_offMainGraph->setVisible(shownCommits > m_overview.timeline.mainLine().size());
    const QCPRange keys = m_rect->axis(QCPAxis::atBottom)->range();
    std::optional<QCPRange> values;
    for (const Point &point : m_history.points) {
        if (!point.ok() || !keys.contains(keyOf(point.commit))
            || keyOf(point.commit) >= m_shownCommits)
            continue;
        const double value = point.value / m_unit.size;
        values = values.value_or(QCPRange(value, value)).expanded(QCPRange(value, value));
    }
    if (!values) {
        m_rect->axis(QCPAxis::atLeft)->setTickLabels(false);
        return;
    }
    // A least span keeps noise of a tenth of a percent from looking like an event.
    const double least = std::max(std::abs(values->center()) * 0.04,
                                  m_history.series.unit == units::count ? 2.0 : 0.0);
    const double span = std::max(values->size(), least) > 0 ? std::max(values->size(), least) : 1;
    const double bottom = values->center() - 0.68 * span;
    m_rect->axis(QCPAxis::atLeft)
        ->setRange(values->lower >= 0 ? std::max(bottom, -0.06 * span) : bottom,
                   values->center() + 0.72 * span);
    m_rect->axis(QCPAxis::atLeft)->setTickLabels(true);
}

void SeriesPlot::paintLevels(QCPPainter &painter) const
{
    painter.setClipRect(m_rect->rect());
    const QRectF area = m_rect->rect();
    const double offMainStart =
        pixelOf(static_cast<double>(m_overview.timeline.mainLine().size()) - 0.5, 0).x();
    if (m_offMainGraph->visible() && offMainStart < area.right())
        painter.fillRect(QRectF(QPointF(offMainStart, area.top()), area.bottomRight()),
                         translucent(theme().dimText, 22));

    for (const Level &level : m_history.levels) {
        if (!level.band)
            continue;
        const double first = keyOf(m_history.trend[level.first].commit) - 0.5;
        const double last = keyOf(m_history.trend[level.last].commit) + 0.5;
        const double widen = 1 + *level.band;
        painter.setPen(Qt::NoPen);
        painter.setBrush(translucent(theme().accent, 28));
        painter.drawPolygon(QPolygonF(
            {pixelOf(first, level.startValue * widen), pixelOf(last, level.endValue * widen),
             pixelOf(last, level.endValue / widen), pixelOf(first, level.startValue / widen)}));
    }
    for (const Finding &finding : m_history.findings) {
        const double left = pixelOf(keyOf(finding.previousCommit), 0).x();
        const double right = pixelOf(keyOf(finding.commit), 0).x();
        painter.fillRect(
            QRectF(QPointF(std::min(left, right - 4), area.top()),
                   QPointF(right + 1, area.bottom())),
            translucent(colourOf(finding), finding.type == FindingType::Drift ? 20 : 52));
    }
}

void SeriesPlot::paintGoldens(QCPPainter &painter) const
{
    const std::span<const Commit> mainLine = m_overview.timeline.mainLine();
    const auto startOf = [&](std::size_t step) {
        const auto first =
            step < m_history.goldens.size()
                ? std::ranges::lower_bound(mainLine, m_history.goldens[step].position, {},
                                           [](const Commit &commit) { return *commit.position; })
                : mainLine.end();
        return static_cast<double>(first - mainLine.begin()) - 0.5;
    };
    painter.setClipRect(m_rect->rect());
    painter.setPen(QPen(theme().dimText, 1, Qt::DashLine));
    for (std::size_t step = 0; step < m_history.goldens.size(); ++step) {
        const GoldenStep &golden = m_history.goldens[step];
        if (!golden.value)
            continue;
        const double limit =
            *golden.value
            * (1 + (m_history.series.better == Better::Higher ? -1 : 1) * golden.tolerance);
        painter.drawLine(QLineF(pixelOf(startOf(step), limit), pixelOf(startOf(step + 1), limit)));
    }
}

void SeriesPlot::paintMarks(QCPPainter &painter) const
{
    const QRectF area = m_rect->rect();
    painter.setFont(smallFont(QFont::DemiBold));
    painter.setPen(theme().text);
    const QString title = qs(m_unit.name.empty() ? m_title : m_title + " (" + m_unit.name + ")");
    painter.drawText(QRectF(area.left(), area.top() - titleHeight, area.width(), titleHeight),
                     Qt::AlignVCenter, title);

    painter.setClipRect(area);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(theme().dimText, 1));
    for (const Level &level : m_history.levels) {
        for (std::size_t i = level.first; i <= level.last; ++i) {
            if (level.isOutOfRange(i, m_history.trend[i].value))
                painter.drawEllipse(
                    pixelOf(keyOf(m_history.trend[i].commit), m_history.trend[i].value), 4.5, 4.5);
        }
    }
    for (const Point &point : m_history.points) {
        if (point.ok() || keyOf(point.commit) >= m_shownCommits)
            continue;
        const QPointF centre(pixelOf(keyOf(point.commit), 0).x(), area.bottom() - 7);
        const bool hasFailed = point.status == Status::Failed;
        painter.setPen(QPen(hasFailed ? theme().regression : theme().dimText, 1.4));
        painter.drawLine(centre + QPointF(-3, hasFailed ? -3 : 0),
                         centre + QPointF(3, hasFailed ? 3 : 0));
        if (hasFailed)
            painter.drawLine(centre + QPointF(-3, 3), centre + QPointF(3, -3));
    }
}

void SeriesPlot::paintFindings(QCPPainter &painter) const
{
    const QRectF area = m_rect->rect();
    painter.setClipRect(area);
    painter.setFont(smallFont(QFont::DemiBold));
    std::vector<Finding> findings = m_history.findings;
    sortWorstFirst(findings);
    std::ranges::stable_partition(
        findings, [](const Finding &finding) { return finding.type != FindingType::Golden; });
    std::vector<QRectF> labels;
    for (const Finding &finding : findings) {
        const auto isStepThere = [&](const Finding &other) {
            return other.type != FindingType::Golden && other.commit == finding.commit;
        };
        if (finding.type == FindingType::Golden && std::ranges::any_of(findings, isStepThere))
            continue;
        const QPointF tip = pixelOf(keyOf(finding.commit), finding.after);
        if (tip.x() < area.left() || tip.x() > area.right())
            continue;
        const bool rises = finding.after > finding.before;
        painter.setPen(QPen(finding.provisional ? colourOf(finding) : theme().panel, 1));
        painter.setBrush(finding.provisional ? theme().panel : colourOf(finding));
        painter.drawPolygon(triangle(tip, rises));

        // The side of the old level is free of points at the height of the new.
        const QString text = qs(formatChange(finding.before, finding.after, finding.unit)
                                + (finding.type == FindingType::Drift    ? " drift"
                                   : finding.type == FindingType::Golden ? " on golden"
                                                                         : ""));
        QRectF label(QPointF(), painter.fontMetrics().size(0, text) + QSize(10, 3));
        label.moveCenter(tip + QPointF(-label.width() / 2 - 10, rises ? -8 : 8));
        if (label.left() < area.left())
            label.moveLeft(tip.x() + 10);
        label.moveTop(std::clamp(label.top(), area.top(),
                                 std::max(area.top(), area.bottom() - label.height())));
        if (std::ranges::any_of(labels,
                                [&](const QRectF &other) { return other.intersects(label); }))
            continue;
        labels.push_back(label);
        painter.setPen(Qt::NoPen);
        painter.setBrush(translucent(theme().panel, 220));
        painter.drawRoundedRect(label, 3, 3);
        painter.setPen(colourOf(finding));
        painter.drawText(label, Qt::AlignCenter, text);
    }
}

void SeriesPlot::paintCursor(QCPPainter &painter) const
{
    if (!m_cursor)
        return;
    const QRectF area = m_rect->rect();
    painter.setFont(smallFont());
    painter.setPen(theme().text);
    painter.drawText(QRectF(area.left(), area.top() - titleHeight, area.width(), titleHeight),
                     Qt::AlignVCenter | Qt::AlignRight, qs(readoutAt(m_history, *m_cursor)));

    painter.setClipRect(area);
    const double x = std::round(pixelOf(keyOf(*m_cursor), 0).x());
    painter.setPen(QPen(translucent(theme().text, 130), 1));
    painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
    if (const Point *point = pointAt(m_history, *m_cursor); point && point->ok()) {
        painter.setPen(QPen(theme().text, 1.5));
        painter.setBrush(theme().panel);
        painter.drawEllipse(QPointF(x, pixelOf(0, point->value).y()), 3, 3);
    }
}

} // namespace benchtrail
