#pragma once

#include "model/answers/ModelHistory.h"
#include "views/plots/CommitAxis.h"
#include "views/plots/Scene.h"

#include <QMouseEvent>
#include <QPaintEvent>
#include <QPixmap>
#include <QWidget>

#include <memory>

namespace benchtrail {

class PlotStack;

/// The whole history in small, with its releases and findings, and the part that the plots show.
/// Dragging moves that part.
class HistoryStrip : public QWidget
{
public:
    explicit HistoryStrip(PlotStack *plots);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent *event) override;

private:
    PlotFrame frame() const;
    void paintHistory();

    PlotStack *m_plots;
    QPixmap m_picture;
    /// What the picture shows.
    std::shared_ptr<const ModelHistory> m_history;
    Span m_keys;
};

} // namespace benchtrail
