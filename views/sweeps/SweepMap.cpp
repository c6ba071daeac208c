#include "views/sweeps/SweepMap.h"

#include "model/base/Text.h"
#include "model/results/Direction.h"
#include "model/results/Numbers.h"
#include "views/sweeps/ColumnLabels.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QPaintEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace benchtrail {

namespace {

constexpr int leastHeadingHeight = 32;
constexpr int margin = 12;
constexpr int leastRowHeight = 22;
/// The change at which a cell has its full colour.
constexpr double fullChange = 0.25;

} // namespace

bool SweepMap::shows(const Curve &curve) const
{
    return std::ranges::any_of(curve.points,
                               [](const SweepPoint &point) { return point.ratio().has_value(); });
}

void SweepMap::rebuild()
{
    m_rows.clear();
    m_labelWidth = 0;
    std::vector<std::string> labels;
    for (std::size_t i = 0; panel() && i < panel()->curves.size(); ++i) {
        if (!shows(panel()->curves[i]))
            continue;
        m_rows.push_back(i);
        labels.push_back(panel()->curves[i].label);
        m_labelWidth =
            std::clamp(fontMetrics().horizontalAdvance(qs(labels.back())) + 4, m_labelWidth, 300);
    }
    m_columns = panel() ? columnLabelsOf(*panel()) : QStringList();
    const int widest =
        m_columns.empty()
            ? 0
            : fontMetrics().horizontalAdvance(std::ranges::max(m_columns, {}, &QString::size));
    m_headingHeight =
        leastHeadingHeight + (widest > 70 && widest * m_columns.size() > 650 ? widest / 2 : 0);
    m_labels = DistinctNames(std::move(labels));
    setMinimumHeight(m_headingHeight + margin + leastRowHeight * static_cast<int>(m_rows.size()));
    update();
}

QRectF SweepMap::cellAt(std::size_t row, std::size_t column) const
{
    const double left = m_labelWidth + 2 * margin;
    const double across =
        std::min((width() - left - margin) / static_cast<double>(panel()->columns.size()), 160.0);
    const double down =
        std::min((height() - m_headingHeight - margin) / static_cast<double>(m_rows.size()), 44.0);
    return {left + across * static_cast<double>(column),
            m_headingHeight + down * static_cast<double>(row), across, down};
}

std::optional<SweepView::Spot> SweepMap::spotAt(QPointF position) const
{
    for (std::size_t row = 0; row < m_rows.size(); ++row) {
        const std::vector<SweepPoint> &points = panel()->curves[m_rows[row]].points;
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (cellAt(row, points[i].column).contains(position))
                return Spot{m_rows[row], i};
        }
    }
    return std::nullopt;
}

void SweepMap::paintRow(QPainter &painter, std::size_t row) const
{
    const Curve &curve = panel()->curves[m_rows[row]];
    const QRectF first = cellAt(row, 0);
    painter.setPen(theme().text);
    painter.drawText(QRectF(margin, first.top(), m_labelWidth, first.height()),
                     Qt::AlignVCenter | Qt::TextSingleLine,
                     fittedName(m_labels, curve.label, fontMetrics(), m_labelWidth));
    for (std::size_t i = 0; i < curve.points.size(); ++i) {
        const SweepPoint &point = curve.points[i];
        if (!point.ratio())
            continue;
        const QRectF cell =
            cellAt(row, point.column).adjusted(0, 0, first.width() > 6 ? -2 : 0, -2);
        const double strength = std::min(
            std::abs(std::log(std::max(*point.ratio(), 1e-9))) / std::log1p(fullChange), 1.0);
        const QColor colour =
            panel()->better == Better::None
                ? theme().accent
                : colourOf(directionOf(*point.reference, point.value, panel()->better));
        painter.fillRect(cell, translucent(colour, 10 + static_cast<int>(140 * strength)));
        if (spot() == Spot{m_rows[row], i})
            painter.drawRect(cell);
        if (cell.width() < 14)
            continue;
        const QString text = qs(formatChange(*point.reference, point.value, ""));
        const bool fits = fontMetrics().horizontalAdvance(text) < cell.width();
        painter.drawText(cell, Qt::AlignCenter,
                         fits             ? text
                         : strength > 0.2 ? text.left(1)
                                          : QString());
    }
}

void SweepMap::paintHeading(QPainter &painter) const
{
    const bool isSlanted = m_headingHeight > leastHeadingHeight;
    painter.drawText(
        QRect(margin, m_headingHeight - leastHeadingHeight, m_labelWidth, leastHeadingHeight),
        Qt::AlignVCenter, qs(printable(panel()->key)));
    double written = cellAt(0, 0).left() - margin;
    for (qsizetype column = 0; column < m_columns.size(); ++column) {
        const int textWidth = fontMetrics().horizontalAdvance(m_columns[column]);
        const double centre = cellAt(0, static_cast<std::size_t>(column)).center().x();
        const double reach = isSlanted ? 16 : textWidth / 2.0 + 4;
        if (centre - reach < written || centre + reach > width())
            continue;
        written = centre + reach;
        painter.save();
        painter.translate(centre, m_headingHeight - 10);
        painter.rotate(isSlanted ? 30 : 0);
        painter.drawText(isSlanted ? -textWidth : -textWidth / 2, 0, m_columns[column]);
        painter.restore();
    }
}

void SweepMap::paintEvent(QPaintEvent *event)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().panel);
    painter.setPen(theme().dimText);
    if (m_rows.empty()) {
        painter.drawText(
            rect(), Qt::AlignCenter | Qt::TextWordWrap,
            "The heat map needs something to compare with. Type a base revision above.");
        return;
    }
    paintHeading(painter);
    for (std::size_t row = 0; row < m_rows.size(); ++row) {
        if (cellAt(row, 0).bottom() >= event->rect().top()
            && cellAt(row, 0).top() <= event->rect().bottom())
            paintRow(painter, row);
    }
}

} // namespace benchtrail
