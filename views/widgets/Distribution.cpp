#include "views/widgets/Distribution.h"

#include "model/statistics/Statistics.h"
#include "views/widgets/Theme.h"

#include <QPainter>
#include <QPointF>

#include <algorithm>
#include <array>

namespace benchtrail {

void drawDistribution(QPainter &painter, const QRectF &area, std::span<const double> samples,
                      std::span<const double> peers)
{
    constexpr std::size_t binCount = 36;
    if (samples.empty())
        return;
    auto [low, high] = std::ranges::minmax(samples);
    for (const double peer : peers) {
        low = std::min(low, peer);
        high = std::max(high, peer);
    }
    const QRectF inner = area.adjusted(4, 2, -4, -2);
    const auto shareOf = [least = low, range = high - low](double value) {
        return range > 0 ? (value - least) / range : 0.5;
    };
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(translucent(theme().accent, 170));
    if (samples.size() <= 12) {
        painter.fillRect(QRectF(inner.left(), inner.center().y(), inner.width(), 1), theme().rule);
        for (const double sample : samples)
            painter.drawEllipse(
                QPointF(inner.left() + inner.width() * shareOf(sample), inner.center().y()), 3.2,
                3.2);
    } else {
        std::array<double, binCount> bins{};
        for (const double sample : samples)
            ++bins.at(std::min(static_cast<std::size_t>(shareOf(sample) * binCount), binCount - 1));
        const double fullest = *std::ranges::max_element(bins);
        const double width = inner.width() / binCount;
        for (std::size_t bin = 0; bin < binCount; ++bin) {
            const double height =
                bins.at(bin) > 0 ? std::max(1.5, inner.height() * bins.at(bin) / fullest) : 0;
            painter.drawRect(QRectF(inner.left() + width * static_cast<double>(bin),
                                    inner.bottom() - height, width - 1, height));
        }
    }
    painter.fillRect(QRectF(inner.left() + inner.width() * shareOf(median(samples)) - 0.75,
                            area.top() + 1, 1.5, area.height() - 2),
                     theme().text);
}

} // namespace benchtrail
