#pragma once

#include "model/answers/ModelHistory.h"
#include "model/results/Commit.h"
#include "views/plots/CommitAxis.h"
#include "views/plots/PlotCanvas.h"
#include "views/plots/Scene.h"
#include "views/shell/IncidentFocus.h"
#include "views/shell/Live.h"
#include "views/shell/Selection.h"

#include <QEvent>
#include <QMouseEvent>
#include <QPoint>
#include <QPointF>
#include <QWheelEvent>

#include <optional>

namespace benchtrail {

struct Context;

/// The interactive plots of the selected model. Adds zooming, panning and selection by mouse and
/// keyboard to PlotCanvas.
class PlotStack : public PlotCanvas
{
    Q_OBJECT

public:
    PlotStack(Context &context, IncidentFocus &focus, const Live<ModelHistory> &history);

    const PlotOptions &options() const { return m_options; }
    void setOptions(const PlotOptions &options);
    void moveView(Span keys);
    /// The pixel position of a commit in one of the plots, at half the plot's height.
    QPoint positionOf(CommitId commit, std::size_t plot) const;

signals:
    /// Emitted when the history, the options or the visible range change.
    void changed();

protected:
    bool event(QEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    void addCommands();
    void redraw();
    void followSelection();
    void applyPendingView();
    void zoom(double factor, std::optional<double> centre = {});
    void pan(double distance);
    void moveCursor(int direction, bool extendsRange);
    void selectBetween(CommitId one, CommitId other);
    void compareRange();
    std::optional<double> cursorKey() const;
    std::optional<CommitId> commitAt(double x) const;

    Context &m_context;
    Selection &m_selection;
    IncidentFocus &m_focus;
    const Live<ModelHistory> &m_history;
    PlotOptions m_options;
    /// What to scroll to once the history of the current catalog has been loaded.
    enum class PendingView { None, Range, Scope } m_pendingView = PendingView::None;
    std::optional<int> m_days;
    QPointF m_pressedAt;
    double m_grabbedKey = 0;
    /// The commit at which a range selection by mouse or keyboard began.
    std::optional<CommitId> m_anchor;
    bool m_isSelecting = false;
    bool m_isFollowingMouse = false;
};

} // namespace benchtrail
