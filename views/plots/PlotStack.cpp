#include "views/plots/PlotStack.h"

#include "model/answers/ModelHistory.h"
#include "model/results/Timeline.h"
#include "views/models/CommitDetails.h"
#include "views/shell/Context.h"
#include "views/widgets/Widgets.h"

#include <QApplication>
#include <QHelpEvent>
#include <QKeySequence>
#include <QList>
#include <QRect>
#include <QScopedValueRollback>
#include <QSize>
#include <QString>
#include <QToolTip>

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <utility>

namespace benchtrail {

namespace {

constexpr double zoomStep = 1.4;
constexpr double fewestCommitsInView = 4;
/// How many commits are shown on each side of an incident.
constexpr double commitsAround = 40;

} // namespace

PlotStack::PlotStack(Context &context, IncidentFocus &focus, const Live<ModelHistory> &history)
    : m_context(context), m_selection(context.selection), m_focus(focus), m_history(history)
{
    setAccessibleName("Plots");
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    addCommands();
    const auto refresh = whenVisible(this, [this] { redraw(); });
    connect(&history, &LiveSignal::changed, this, refresh);
    connect(&m_selection, &Selection::cursorChanged, this, &PlotStack::followSelection);
    connect(&m_selection, &Selection::rangeChanged, this, &PlotStack::followSelection);
    connect(&focus, &IncidentFocus::revealed, this, [this] {
        m_pendingView = PendingView::Range;
        applyPendingView();
    });
    connect(&m_selection, &Selection::scopeChanged, this, [this] {
        if (std::exchange(m_days, m_selection.scope().days) == m_selection.scope().days)
            return;
        m_pendingView = PendingView::Scope;
        applyPendingView();
    });
    connect(&context.catalog, &LiveSignal::changed, this, [this] {
        if (!m_selection.catalog().models.empty())
            return;
        m_options = {m_options.axis, m_options.scale}; // forget the closed project's commits
        setHistory(nullptr, {});
    });
}

void PlotStack::addCommands()
{
    const auto addWhileFocused = [this](const QString &text, const QList<QKeySequence> &keys,
                                        std::function<void()> run) {
        addCommand(this, text, keys, std::move(run))->setShortcutContext(Qt::WidgetShortcut);
    };
    addCommand(this, "Zoom &In", {{"W"}, {"Ctrl++"}, {"Ctrl+="}}, [this] { zoom(1 / zoomStep); });
    addCommand(this, "Zoom &Out", {{"S"}, {"Ctrl+-"}}, [this] { zoom(zoomStep); });
    addCommand(this, "Pan Left", {{"A"}}, [this] { pan(-view().size() / 8); });
    addCommand(this, "Pan Right", {{"D"}}, [this] { pan(view().size() / 8); });
    addCommand(this, "&Whole History", {{"Ctrl+0"}, {"Esc"}}, [this] {
        if (view().size() >= (scene() ? scene()->axis.whole().size() : 0))
            m_selection.selectRange(std::nullopt);
        moveView({0, HUGE_VAL});
    });
    addCommand(this, "Compare the Range, or the Commit with Its &Baseline", {{"Ctrl+D"}},
               [this] { compareRange(); });
    addWhileFocused("Previous Commit", {{"Left"}}, [this] { moveCursor(-1, false); });
    addWhileFocused("Next Commit", {{"Right"}}, [this] { moveCursor(1, false); });
    addWhileFocused("Extend the Range Left", {{"Shift+Left"}}, [this] { moveCursor(-1, true); });
    addWhileFocused("Extend the Range Right", {{"Shift+Right"}}, [this] { moveCursor(1, true); });
}

void PlotStack::setOptions(const PlotOptions &options)
{
    const bool isOtherExtent =
        std::exchange(m_options, options).showsOffMain != options.showsOffMain;
    redraw();
    if (isOtherExtent)
        moveView({0, HUGE_VAL});
}

void PlotStack::redraw()
{
    const std::shared_ptr<const ModelHistory> &history = m_history.shared();
    PlotOptions options = m_options;
    if (history && std::ranges::all_of(history->series, [](const SeriesHistory &series) {
            return series.trend.empty();
        }))
        options.showsOffMain = true;
    setHistory(history, options);
    applyPendingView();
    if (const auto newest = measuredNear(HUGE_VAL);
        newest && !m_selection.place().commit && history->catalog == m_context.catalog.shared())
        m_selection.selectCommit(*newest);
    setMarks(m_selection.cursor(), m_selection.place().range);
    emit changed();
}

void PlotStack::applyPendingView()
{
    if (!scene() || scene()->history->catalog != m_context.catalog.shared())
        return;
    const PendingView pending = std::exchange(m_pendingView, PendingView::None);
    const auto indexOf = [this](CommitId commit) {
        return static_cast<double>(scene()->timeline().indexOf(commit).value());
    };
    const std::optional<CommitRange> range = m_selection.place().range;
    if (range && pending == PendingView::Range) {
        showIndices(indexOf(range->previous) - commitsAround,
                    indexOf(range->commit) + commitsAround);
    } else if (pending == PendingView::Scope) {
        showIndices(static_cast<double>(m_selection.scopeBegin()),
                    static_cast<double>(scene()->axis.count()) - 1);
    }
    emit changed();
}

std::optional<double> PlotStack::cursorKey() const
{
    const std::optional<CommitId> cursor = m_selection.cursor();
    if (!scene() || !cursor
        || scene()->timeline().indexOf(*cursor).value_or(SIZE_MAX) >= scene()->axis.count())
        return std::nullopt;
    return scene()->axis.keyOf(*cursor);
}

void PlotStack::followSelection()
{
    const bool hasMoved = scene() && scene()->cursor != m_selection.cursor();
    setMarks(m_selection.cursor(), m_selection.place().range);
    // Scroll to a cursor that has left the view, unless the mouse moved it. That includes the mouse
    // leaving the plots, which returns the cursor to the selected commit.
    if (const std::optional<double> key = cursorKey();
        key && hasMoved && !m_isFollowingMouse && !view().holds(*key))
        pan(*key - (view().low + view().high) / 2);
}

void PlotStack::moveView(Span keys)
{
    setView(keys);
    emit changed();
}

void PlotStack::zoom(double factor, std::optional<double> centre)
{
    if (!scene())
        return;
    const Span old = view();
    const double key = std::clamp(centre.value_or(cursorKey().value_or((old.low + old.high) / 2)),
                                  old.low, old.high);
    factor = std::max(factor, std::min(1.0, fewestCommitsInView
                                                / (scene()->axis.indexAt(old.high)
                                                   - scene()->axis.indexAt(old.low))));
    moveView({key - (key - old.low) * factor, key + (old.high - key) * factor});
}

void PlotStack::pan(double distance)
{
    moveView({view().low + distance, view().high + distance});
}

void PlotStack::moveCursor(int direction, bool extendsRange)
{
    const std::optional<CommitId> next = measuredNear(cursorKey().value_or(view().high), direction);
    if (!next)
        return;
    if (!extendsRange || !m_anchor)
        m_anchor = extendsRange ? m_selection.cursor() : std::nullopt;
    m_selection.selectCommit(*next);
    if (m_anchor)
        selectBetween(*m_anchor, *next);
}

void PlotStack::selectBetween(CommitId one, CommitId other)
{
    const Timeline &timeline = m_selection.catalog().timeline;
    if (one == other || !timeline.indexOf(one) || !timeline.indexOf(other))
        return m_selection.selectRange(std::nullopt);
    m_selection.selectRange(timeline.indexOf(one) < timeline.indexOf(other)
                                ? CommitRange{one, other}
                                : CommitRange{other, one});
}

void PlotStack::compareRange()
{
    const Timeline &timeline = m_selection.catalog().timeline;
    const Place &place = m_selection.place();
    // An incident's range is shared by several machines, so this machine may not have measured both
    // ends. For an incident, compare the commit at the cursor with its baseline instead.
    if (place.range && !m_focus.incident())
        emit m_context.requests.showComparison(
            {timeline.at(place.range->previous).name, timeline.at(place.range->commit).name});
    else if (const std::optional<CommitId> cursor = m_selection.cursor())
        emit m_context.requests.showComparison({{}, timeline.at(*cursor).name});
}

std::optional<CommitId> PlotStack::commitAt(double x) const
{
    const std::optional<CommitId> commit =
        measuredNear(std::clamp(keyAt(x), view().low, view().high));
    return commit && m_selection.catalog().timeline.indexOf(*commit) ? commit : std::nullopt;
}

QPoint PlotStack::positionOf(CommitId commit, std::size_t plot) const
{
    const PlotFrame frame = frameOf(plot);
    return QPointF(frame.x(scene()->axis.keyOf(commit)), frame.area.center().y()).toPoint();
}

bool PlotStack::event(QEvent *event)
{
    const QScopedValueRollback following(m_isFollowingMouse, event->type() == QEvent::MouseMove
                                                                 || event->type() == QEvent::Leave);
    if (event->type() == QEvent::Leave)
        m_selection.hover(std::nullopt);
    if (const auto *help =
            event->type() == QEvent::ToolTip ? static_cast<QHelpEvent *>(event) : nullptr) {
        if (const std::optional<CommitId> commit = commitAt(help->x()))
            QToolTip::showText(help->globalPos(), commitSummary(*commit, *scene()->history), this,
                               QRect(help->pos() - QPoint(2, 20), QSize(5, 40)));
        return true;
    }
    return PlotCanvas::event(event);
}

void PlotStack::mousePressEvent(QMouseEvent *event)
{
    if (event->button() == Qt::BackButton || event->button() == Qt::ForwardButton)
        return event->ignore();
    m_pressedAt = event->position();
    m_grabbedKey = keyAt(m_pressedAt.x());
    m_isSelecting = false;
    m_anchor = event->button() == Qt::LeftButton ? commitAt(m_pressedAt.x()) : std::nullopt;
    if (m_anchor)
        m_selection.selectCommit(*m_anchor);
}

void PlotStack::mouseMoveEvent(QMouseEvent *event)
{
    if (event->buttons() & (Qt::RightButton | Qt::MiddleButton))
        return pan(m_grabbedKey - keyAt(event->position().x()));
    const std::optional<CommitId> commit = commitAt(event->position().x());
    m_selection.hover(commit);
    if (!event->buttons().testFlag(Qt::LeftButton) || !m_anchor || !commit)
        return;
    m_isSelecting =
        m_isSelecting
        || std::abs(event->position().x() - m_pressedAt.x()) > QApplication::startDragDistance();
    if (m_isSelecting)
        selectBetween(*m_anchor, *commit);
}

void PlotStack::mouseReleaseEvent(QMouseEvent * /*event*/)
{
    if (std::exchange(m_isSelecting, false) && m_selection.place().range)
        compareRange();
}

void PlotStack::mouseDoubleClickEvent(QMouseEvent * /*event*/)
{
    moveView({0, HUGE_VAL});
}

void PlotStack::wheelEvent(QWheelEvent *event)
{
    const QPointF notches = QPointF(event->angleDelta()) / 120;
    if (event->modifiers().testFlag(Qt::ShiftModifier)
        || std::abs(notches.x()) > std::abs(notches.y()))
        pan(-(notches.x() + notches.y()) * view().size() / 10);
    else
        zoom(std::pow(zoomStep, -notches.y()), keyAt(event->position().x()));
}

} // namespace benchtrail
