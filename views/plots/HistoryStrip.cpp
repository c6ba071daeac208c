#include "views/plots/HistoryStrip.h"

#include "views/plots/PlotStack.h"
#include "views/plots/Trace.h"
#include "views/widgets/Theme.h"

#include <QPainter>
#include <QPen>
#include <QPointF>
#include <QRectF>

#include <cmath>
#include <vector>

namespace benchtrail {

HistoryStrip::HistoryStrip(PlotStack *plots) : m_plots(plots)
{
    setAccessibleName("Whole history");
    setToolTip("The whole history, with its releases. Drag to move the plots along it.");
    setFixedHeight(30);
    setCursor(Qt::SizeHorCursor);
    connect(plots, &PlotStack::changed, this, [this] { update(); });
}

PlotFrame HistoryStrip::frame() const
{
    return {QRectF(rect()).adjusted(56, 2, -34, -2), m_plots->scene()->axis.whole()};
}

void HistoryStrip::paintHistory()
{
    const Scene &scene = *m_plots->scene();
    m_history = scene.history;
    m_keys = scene.axis.whole();
    m_picture = QPixmap(size() * devicePixelRatioF());
    m_picture.setDevicePixelRatio(devicePixelRatioF());
    m_picture.fill(theme().panel);
    QPainter painter(&m_picture);
    PlotFrame whole = frame();
    painter.fillRect(whole.area, theme().window);
    for (const std::size_t index : scene.tagged)
        painter.fillRect(
            QRectF(whole.x(scene.axis.keyAt(static_cast<double>(index))), whole.area.top(), 1, 6),
            theme().dimText);

    const Trace trace(scene.history->series.front(), scene, 1, theme().accent);
    const Span values = valuesWithin(trace.line, m_keys, false).value_or(Span());
    const double margin = std::max(values.size() * 0.15, std::abs(values.high) * 0.02) + 1e-300;
    whole.values = {values.low - margin, values.high + margin};
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(translucent(theme().accent, 190), 0));
    const std::vector<QPointF> line = thinned(trace.line, m_keys, false, whole.area.width()).line;
    for (std::size_t i = 1; i < line.size(); ++i) {
        if (!std::isnan(line[i - 1].y() + line[i].y()))
            painter.drawLine(whole.at(line[i - 1]), whole.at(line[i]));
    }
}

void HistoryStrip::paintEvent(QPaintEvent * /*event*/)
{
    const Scene *scene = m_plots->scene();
    if (!scene)
        return;
    if (m_history != scene->history || m_keys != scene->axis.whole()
        || m_picture.size() != size() * devicePixelRatioF())
        paintHistory();
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_picture);
    const PlotFrame whole = frame();
    const QRectF shown(QPointF(whole.x(m_plots->view().low), whole.area.top()),
                       QPointF(whole.x(m_plots->view().high), whole.area.bottom()));
    const bool isZoomed = m_plots->view().size() < m_keys.size();
    painter.setPen(isZoomed ? theme().accent : theme().rule);
    painter.setBrush(translucent(theme().accent, isZoomed ? 36 : 0));
    painter.drawRect(shown.toRect());
}

void HistoryStrip::mouseMoveEvent(QMouseEvent *event)
{
    if (!m_plots->scene())
        return;
    const double key = frame().keyAt(event->position().x());
    m_plots->moveView({key - m_plots->view().size() / 2, key + m_plots->view().size() / 2});
}

} // namespace benchtrail
