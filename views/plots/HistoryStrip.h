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

/// A miniature of the whole history, with its release tags and a box around the part that the plots
/// show. Dragging moves the box.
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
    /// The history and the key range from which `m_picture` was drawn.
    std::shared_ptr<const ModelHistory> m_history;
    Span m_keys;
};

} // namespace benchtrail
