#include "views/sweeps/SweepView.h"

#include <QKeyEvent>
#include <QMouseEvent>

#include <algorithm>
#include <utility>

namespace benchtrail {

SweepView::SweepView(const QString &accessibleName)
{
    setAccessibleName(accessibleName);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
}

void SweepView::setPanel(std::shared_ptr<const SweepPanel> panel)
{
    m_panel = std::move(panel);
    m_spot.reset();
    rebuild();
}

void SweepView::moveTo(std::optional<Spot> spot)
{
    if (!spot || std::exchange(m_spot, spot) == spot)
        return;
    showSpot();
    emit pointed(m_panel->curves[spot->curve], m_panel->curves[spot->curve].points[spot->point]);
}

void SweepView::choose()
{
    // Hold the panel, because a slot may replace it while the signal is being delivered.
    if (const std::shared_ptr<const SweepPanel> panel = m_panel; m_spot)
        emit chosen(panel->curves[m_spot->curve],
                    panel->curves[m_spot->curve].points[m_spot->point]);
}

void SweepView::mouseMoveEvent(QMouseEvent *event)
{
    if (m_panel)
        moveTo(spotAt(event->position()));
}

void SweepView::mouseReleaseEvent(QMouseEvent *event)
{
    if (const std::optional<Spot> spot = m_panel && event->button() == Qt::LeftButton
                                             ? spotAt(event->position())
                                             : std::nullopt) {
        moveTo(spot);
        choose();
    }
}

std::optional<SweepView::Spot> SweepView::spotBeside(int key) const
{
    const std::vector<Curve> &curves = m_panel->curves;
    if (m_spot && key == Qt::Key_Left)
        return Spot{m_spot->curve, m_spot->point - std::min<std::size_t>(m_spot->point, 1)};
    if (m_spot && key == Qt::Key_Right)
        return Spot{m_spot->curve,
                    std::min(m_spot->point + 1, curves[m_spot->curve].points.size() - 1)};
    const std::size_t column = m_spot ? curves[m_spot->curve].points[m_spot->point].column : 0;
    for (std::size_t step = 1; step <= curves.size(); ++step) {
        const std::size_t index =
            !m_spot ? step - 1
                    : (m_spot->curve + (key == Qt::Key_Up ? curves.size() - step : step))
                          % curves.size();
        const std::vector<SweepPoint> &points = curves[index].points;
        const auto nearest = std::ranges::lower_bound(points, column, {}, &SweepPoint::column);
        if (shows(curves[index]))
            return Spot{index, std::min(static_cast<std::size_t>(nearest - points.begin()),
                                        points.size() - 1)};
    }
    return std::nullopt;
}

void SweepView::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        choose();
    else if (m_panel && event->key() >= Qt::Key_Left && event->key() <= Qt::Key_Down)
        moveTo(spotBeside(event->key()));
    else
        QWidget::keyPressEvent(event);
}

} // namespace benchtrail
