#include "views/overview/Strips.h"

#include "model/statistics/Statistics.h"
#include "model/triage/Finding.h"
#include "views/widgets/Theme.h"

#include <QPainter>
#include <QPen>
#include <QPointF>
#include <QRect>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace benchtrail {

namespace {

/// The relative change at which a heat map cell reaches its full colour.
constexpr double hottest = 0.2;

} // namespace

void drawSparkline(QPainter &painter, const QRectF &area, std::span<const float> columns,
                   const QColor &colour)
{
    const auto columnCount = static_cast<double>(columns.size());
    std::vector<QPointF> points;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        if (!std::isnan(columns[i]))
            points.emplace_back((static_cast<double>(i) + 0.5) / columnCount, columns[i]);
    }
    if (points.empty())
        return;
    const auto [low, high] = std::ranges::minmax(points, {}, &QPointF::y);
    const double centre = (low.y() + high.y()) / 2;
    // As in the plots, a minimum vertical span keeps noise from looking like a real change.
    const double span = std::max({high.y() - low.y(), std::abs(centre) * 0.05, 1e-300});
    for (QPointF &point : points)
        point = {area.left() + area.width() * point.x(),
                 area.center().y() - (area.height() - 8) * (point.y() - centre) / span};
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 0));
    painter.drawPolyline(points.data(), static_cast<int>(points.size()));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(points.back(), 2, 2);
}

double startingLevel(std::span<const float> columns)
{
    std::vector<double> first;
    for (const float value : columns) {
        if (!std::isnan(value) && first.size() < 5)
            first.push_back(value);
    }
    return first.empty() ? std::numeric_limits<double>::quiet_NaN() : median(first);
}

void drawHeat(QPainter &painter, const QRectF &area, std::span<const float> columns,
              const Series &series, std::span<const std::pair<std::size_t, bool>> marks)
{
    const double start = startingLevel(columns);
    const auto edge = [&](std::size_t column) {
        return qRound(area.left()
                      + area.width() * static_cast<double>(column)
                            / static_cast<double>(columns.size()));
    };
    const QRect rows = area.toRect().adjusted(0, 1, 0, 0);
    for (std::size_t i = 0; i < columns.size(); ++i) {
        if (std::isnan(columns[i]))
            continue;
        const QRect box(edge(i), rows.top(), edge(i + 1) - edge(i), rows.height());
        const double heat =
            std::min(1.0, std::max(0.0, magnitude(start, columns[i]) - 2 * series.noise.value_or(0))
                              / std::log1p(hottest));
        painter.fillRect(box, theme().window);
        painter.fillRect(box,
                         translucent(series.better == Better::None
                                         ? theme().dimText
                                         : colourOf(directionOf(start, columns[i], series.better)),
                                     static_cast<int>(200 * std::sqrt(heat))));
    }
    painter.setFont(smallFont());
    painter.setPen(theme().text);
    for (const auto &[column, rises] : marks)
        painter.drawText(
            QRect((edge(column) + edge(column + 1)) / 2 - 10, rows.top(), 20, rows.height()),
            Qt::AlignCenter, rises ? "▲" : "▼");
}

} // namespace benchtrail
