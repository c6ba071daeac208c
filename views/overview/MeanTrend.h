#pragma once

#include "model/answers/ProjectSettings.h"
#include "model/answers/Trends.h"
#include "views/plots/PlotCanvas.h"
#include "views/shell/Live.h"

#include <QEvent>
#include <QMouseEvent>

class QLabel;

namespace benchtrail {

struct Context;

/// Plots the geometric mean of the latencies in scope along the main line.
class MeanTrend : public PlotCanvas
{
public:
    MeanTrend(Context &context, const Live<ProjectSettings> &settings, const Live<Trends> &trends);

    QLabel *headline() const { return m_headline; }

protected:
    void mouseMoveEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *event) override;

private:
    void refresh();

    Context &m_context;
    const Live<ProjectSettings> &m_settings;
    const Live<Trends> &m_trends;
    QLabel *m_headline;
    QLabel *m_whenEmpty;
};

} // namespace benchtrail
