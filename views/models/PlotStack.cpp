#include "views/models/PlotStack.h"

#include "model/Text.h"
#include "views/Selection.h"
#include "views/Theme.h"
#include "views/Widgets.h"
#include "views/models/CommitDetails.h"
#include "views/models/SeriesPlot.h"

#include <QToolTip>
#include <qcustomplot.h>

#include <algorithm>

namespace benchtrail {
namespace {

constexpr int leastPlotHeight = 105;
constexpr double fewestCommitsInView = 4;
constexpr double zoomStep = 1.4;

/// Labels whole indices of the timeline with the commit and its date.
class CommitTicker : public QCPAxisTicker
{
public:
    CommitTicker(const Timeline &timeline, const QCPAxisRect *rect)
        : m_timeline(timeline), m_rect(rect)
    {
    }

protected:
    double getTickStep(const QCPRange &range) override
    {
        const double labelWidth = QFontMetrics(smallFont()).horizontalAdvance("0000-00-00") * 1.7;
        return std::ceil(range.size()
                         / std::max(1.0, m_rect->parentPlot()->width() / labelWidth - 1));
    }

    int getSubTickCount(double /*step*/) override { return 0; }

    QString getTickLabel(double tick, const QLocale & /*locale*/, QChar /*format*/,
                         int /*precision*/) override
    {
        if (tick < 0 || tick >= static_cast<double>(m_timeline.commits().size()))
            return {};
        const Commit &commit = m_timeline.commits()[static_cast<std::size_t>(tick)];
        const std::string date = commit.bestTime() ? isoDate(*commit.bestTime()) : "";
        const bool isNamedByDate = !date.empty() && commit.name.starts_with(date + "T");
        return qs((isNamedByDate ? commit.name.substr(date.size() + 1, 8)
                                 : elided(shortName(commit.name), 14))
                  + "\n" + date);
    }

private:
    const Timeline &m_timeline;
    const QCPAxisRect *m_rect;
};

void styleAxis(QCPAxis *axis, bool hasGrid)
{
    axis->setBasePen(hasGrid ? QPen(Qt::NoPen) : QPen(theme().rule));
    axis->setTickPen(QPen(theme().rule));
    axis->setTickLength(0, hasGrid ? 0 : 4);
    axis->setSubTicks(false);
    axis->setNumberFormat("g"); // or the e of a hash is typeset as a power of ten
    axis->setTickLabelColor(theme().dimText);
    axis->setTickLabelFont(smallFont());
    axis->grid()->setVisible(hasGrid);
    axis->grid()->setPen(QPen(translucent(theme().rule, 150)));
    axis->grid()->setZeroLinePen(Qt::NoPen);
}

} // namespace

PlotStack::PlotStack(Selection &selection)
    : m_selection(selection), m_canvas(new QCustomPlot), m_margins(new QCPMarginGroup(m_canvas))
{
    setAccessibleName("Plots");
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    m_canvas->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_canvas->setFocusPolicy(Qt::NoFocus);
    m_canvas->setBackground(theme().panel);
    m_canvas->plotLayout()->clear();
    m_canvas->plotLayout()->setRowSpacing(0);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_canvas);

    addCommand(this, "Zoom &In", {QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")},
               [this] { zoomAtCursor(1 / zoomStep); });
    addCommand(this, "Zoom &Out", {QKeySequence("Ctrl+-")}, [this] { zoomAtCursor(zoomStep); });
    addCommand(this, "&Whole History", {QKeySequence("Ctrl+0")}, [this] { showAll(); });
    connect(&selection, &Selection::commitChanged, this, &PlotStack::followCursor);
}

PlotStack::~PlotStack() = default;

void PlotStack::clear()
{
    m_plots.clear();
    m_canvas->clearPlottables();
    m_canvas->plotLayout()->clear();
    m_measured.clear();
}

void PlotStack::setHistory(std::shared_ptr<const ModelHistory> history)
{
    clear();
    m_overview = m_selection.sharedOverview();
    m_history = std::move(history);
    std::set<std::size_t> measured;
    for (const SeriesHistory &series : m_history->series) {
        addPlot(series, &series == &m_history->series.back());
        for (const Point &point : series.points)
            measured.insert(m_overview->timeline.indexOf(point.commit).value());
    }
    m_measured.assign(measured.begin(), measured.end());
    setMinimumHeight(leastPlotHeight * static_cast<int>(m_plots.size()) + 30);

    if (m_isZoomed)
        setRange(m_low, m_high);
    else
        showAll();
    if (!m_selection.commit()) {
        if (const std::optional<CommitId> newest =
                nearestMeasured(static_cast<double>(commitCount())))
            m_selection.selectCommit(*newest);
    }
    followCursor();
}

void PlotStack::addPlot(const SeriesHistory &series, bool isLast)
{
    auto *rect = new QCPAxisRect(m_canvas);
    const int row = static_cast<int>(m_plots.size());
    m_canvas->plotLayout()->addElement(row, 0, rect);
    m_canvas->plotLayout()->setRowStretchFactor(row, (row == 0 ? 1.9 : 1) + (isLast ? 0.3 : 0));
    rect->setMarginGroup(QCP::msLeft | QCP::msRight, m_margins);
    rect->setMinimumMargins({54, 24, 30, 6});
    for (QCPAxis *axis : rect->axes()) {
        axis->setLayer("axes");
        axis->grid()->setLayer("grid");
    }
    styleAxis(rect->axis(QCPAxis::atLeft), true);
    QCPAxis *commits = rect->axis(QCPAxis::atBottom);
    styleAxis(commits, false);
    commits->setTicker(QSharedPointer<CommitTicker>::create(m_overview->timeline, rect));
    commits->setTickLabels(isLast);

    const SeriesKey &key = series.series.key;
    std::string title = key.metric;
    if (key.machine != m_history->machine)
        title += (key.benchmark == m_history->benchmark ? "" : " of " + key.benchmark) + " for "
                 + key.machine;
    m_plots.push_back(std::make_unique<SeriesPlot>(rect, series, *m_overview, title));
}

void PlotStack::setShowsOffMain(bool shows)
{
    if (std::exchange(m_showsOffMain, shows) != shows && m_overview)
        showAll();
}

std::size_t PlotStack::commitCount() const
{
    return m_showsOffMain ? m_overview->timeline.commits().size()
                          : m_overview->timeline.mainLine().size();
}

QPoint PlotStack::positionOf(CommitId commit, std::size_t plot) const
{
    const QCPAxisRect *rect = m_plots.at(plot)->rect();
    const auto key = static_cast<double>(m_overview->timeline.indexOf(commit).value());
    return {qRound(rect->axis(QCPAxis::atBottom)->coordToPixel(key)), rect->center().y()};
}

double PlotStack::keyAt(double x) const
{
    return m_plots.empty() ? 0 : m_plots.front()->rect()->axis(QCPAxis::atBottom)->pixelToCoord(x);
}

std::optional<CommitId> PlotStack::nearestMeasured(double key) const
{
    const auto end =
        m_plots.empty() ? m_measured.begin() : std::ranges::lower_bound(m_measured, commitCount());
    const auto nearest =
        std::ranges::min_element(m_measured.begin(), end, {}, [key](std::size_t index) {
            return std::abs(static_cast<double>(index) - key);
        });
    return nearest == end ? std::nullopt
                          : std::optional(m_overview->timeline.commits()[*nearest].id);
}

void PlotStack::setRange(double low, double high)
{
    if (!m_overview)
        return;
    const auto count = static_cast<double>(std::max<std::size_t>(commitCount(), 1));
    const double width = std::min(high - low, count);
    m_low = std::clamp(low, -0.5, count - width - 0.5);
    m_high = m_low + width;
    m_isZoomed = width < count;
    for (const auto &plot : m_plots) {
        plot->rect()
            ->axis(QCPAxis::atBottom)
            ->setRange(m_low - width * 0.008, m_high + width * 0.008);
        plot->fitValues(commitCount());
    }
    m_canvas->replot(QCustomPlot::rpQueuedReplot);
}

void PlotStack::showAll()
{
    setRange(-0.5, std::numeric_limits<double>::max());
}

void PlotStack::zoom(double factor, double centre)
{
    factor = std::max(factor, fewestCommitsInView / (m_high - m_low));
    setRange(centre - (centre - m_low) * factor, centre + (m_high - centre) * factor);
}

void PlotStack::zoomAtCursor(double factor)
{
    const std::optional<std::size_t> index =
        m_overview && m_selection.commit() ? m_overview->timeline.indexOf(*m_selection.commit())
                                           : std::nullopt;
    zoom(factor,
         index ? std::clamp(static_cast<double>(*index), m_low, m_high) : (m_low + m_high) / 2);
}

void PlotStack::moveCursor(int direction)
{
    if (!m_overview || !m_selection.commit())
        return;
    const std::size_t current = m_overview->timeline.indexOf(*m_selection.commit()).value_or(0);
    const auto next = direction > 0 ? std::ranges::upper_bound(m_measured, current)
                                    : std::ranges::lower_bound(m_measured, current);
    if (direction > 0 ? next == m_measured.end() || *next >= commitCount()
                      : next == m_measured.begin())
        return;
    m_selection.selectCommit(
        m_overview->timeline.commits()[direction > 0 ? *next : *(next - 1)].id);
}

void PlotStack::followCursor()
{
    const std::optional<CommitId> commit = m_selection.commit();
    const std::optional<std::size_t> index =
        m_overview && commit ? m_overview->timeline.indexOf(*commit) : std::nullopt;
    if (!index)
        return;
    for (const auto &plot : m_plots)
        plot->setCursor(commit);
    const auto key = static_cast<double>(*index);
    const double width = m_high - m_low;
    if ((key < m_low || key > m_high) && *index < commitCount())
        setRange(key - width / 2, key + width / 2);
    else
        m_canvas->layer("overlay")->replot();
}

void PlotStack::mousePressEvent(QMouseEvent *event)
{
    m_grabbedKey = keyAt(event->position().x());
    if (const std::optional<CommitId> commit =
            nearestMeasured(std::clamp(m_grabbedKey, m_low, m_high)))
        m_selection.selectCommit(*commit);
}

void PlotStack::mouseMoveEvent(QMouseEvent *event)
{
    const double key = keyAt(event->position().x());
    if (event->buttons() & Qt::LeftButton) {
        setRange(m_low + m_grabbedKey - key, m_high + m_grabbedKey - key);
        return;
    }
    const std::optional<CommitId> commit = nearestMeasured(key);
    if (!commit || key < m_low || key > m_high)
        return;
    // Hovering never scrolls the view.
    if (const auto index = static_cast<double>(m_overview->timeline.indexOf(*commit).value());
        index < m_low || index > m_high)
        return;
    m_selection.selectCommit(*commit);
    QToolTip::showText(event->globalPosition().toPoint(),
                       commitDetails(m_overview->timeline.at(*commit), *m_history,
                                     m_overview->timeline, Detail::Brief),
                       this);
}

void PlotStack::mouseDoubleClickEvent(QMouseEvent * /*event*/)
{
    showAll();
}

void PlotStack::wheelEvent(QWheelEvent *event)
{
    zoom(std::pow(zoomStep, -event->angleDelta().y() / 120.0),
         std::clamp(keyAt(event->position().x()), m_low, m_high));
}

void PlotStack::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
        moveCursor(event->key() == Qt::Key_Left ? -1 : 1);
    else if (event->key() == Qt::Key_Escape)
        showAll();
    else
        QWidget::keyPressEvent(event);
}

} // namespace benchtrail
