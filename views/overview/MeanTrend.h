#pragma once

#include "views/plots/PlotCanvas.h"

#include <QEvent>
#include <QMouseEvent>

class QLabel;

namespace benchtrail {

struct Context;

/// The geometric mean of the latencies in scope, across the main line.
class MeanTrend : public PlotCanvas
{
public:
    explicit MeanTrend(Context &context);

    QLabel *headline() const { return m_headline; }

protected:
    void mouseMoveEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *event) override;

private:
    void refresh();

    Context &m_context;
    QLabel *m_headline;
    QLabel *m_whenEmpty;
};

} // namespace benchtrail
