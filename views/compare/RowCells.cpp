#include "views/compare/RowCells.h"

#include "model/report/RowText.h"
#include "model/results/Numbers.h"
#include "views/table/Cells.h"
#include "views/widgets/Theme.h"

#include <QColor>
#include <QPainter>
#include <QPointF>
#include <QRectF>

#include <algorithm>
#include <cmath>
#include <string>

namespace benchtrail {

namespace {

/// The relative change that fills half the cell. A bar's length is proportional to the square root
/// of the change, so that small changes stay visible.
constexpr double fullChange = 0.3;

void drawChangeBar(QPainter &painter, const QRectF &area, double change, double band,
                   const QColor &colour)
{
    const auto lengthOf = [&](double fraction) {
        return std::copysign(std::min(1.0, std::sqrt(std::abs(fraction) / fullChange)), fraction)
               * area.width() / 2;
    };
    const QPointF centre(std::round(area.center().x()), std::round(area.center().y()));
    painter.fillRect(QRectF(centre.x() - lengthOf(band), centre.y() - 7, 2 * lengthOf(band), 14),
                     translucent(theme().dimText, 45));
    painter.fillRect(QRectF(centre.x(), centre.y() - 3, lengthOf(change), 6).normalized(), colour);
    painter.fillRect(QRectF(centre.x(), centre.y() - 7, 1, 14), theme().dimText);
}

} // namespace

std::vector<Column> rowColumns()
{
    return {{"Verdict"},
            {"Change", Qt::AlignRight},
            {"Against limit", Qt::AlignLeft, 0, 104,
             "The bar shows the change. The grey band shows the limit that a change must exceed to "
             "count."},
            {"Model", Qt::AlignLeft, 1},
            {"Metric", Qt::AlignLeft, 2},
            {"Machine", Qt::AlignLeft, 2},
            {"Base → head", Qt::AlignRight},
            {"Limit", Qt::AlignLeft, 12, 0,
             "How far two runs of one build may differ. The limit is estimated from the main line, "
             "unless the cell names another source."}};
}

std::vector<Cell> rowCells(const Row &row)
{
    const QColor colour = row.verdict <= Verdict::Regression    ? theme().regression
                          : row.verdict == Verdict::Improvement ? theme().improvement
                                                                : theme().dimText;
    std::string verdict(nameOf(row.verdict));
    std::ranges::replace(verdict, '_', ' ');
    Cell bar;
    if (row.change) {
        bar.order = std::abs(*row.change) / std::max(row.band, 1e-9);
        bar.draw = [change = *row.change, band = row.band, colour](QPainter &painter,
                                                                   const QRectF &area) {
            drawChangeBar(painter, area, change, band, colour);
        };
    }
    const std::string band = formatBand(row);
    return {{verdict, colour, static_cast<double>(row.verdict)},
            row.wasCompared() ? changeCell(*row.base, *row.head, row.series.unit, colour) : Cell(),
            bar,
            nameCell(row.series.key.benchmark),
            {row.series.key.metric},
            {row.series.key.machine},
            {formatValues(row), {}, row.head},
            {band + (band.empty() || row.note == RowNote::None ? "" : "; ") + formatNote(row),
             theme().dimText, row.band}};
}

} // namespace benchtrail
