#pragma once

#include <QColor>
#include <QModelIndex>
#include <QRectF>
#include <QString>
#include <QVariant>

#include <functional>
#include <optional>
#include <string>
#include <vector>

class QPainter;

namespace benchtrail {

struct Theme;

struct Column
{
    QString title;
    Qt::Alignment alignment = Qt::AlignLeft;
    /// The column's weight when spare or missing room is shared out. With 0 it keeps the width of
    /// its text.
    int flexibility = 0;
    /// The width in pixels of a column of drawings, or 0 for text. Exports leave drawings out.
    int drawingWidth = 0;
    QString help;
};

struct Cell
{
    std::string text;
    /// An invalid colour stands for the normal text colour.
    QColor colour;
    /// The sort key. Cells without one are sorted by their text.
    std::optional<double> order;
    /// True for a benchmark's name, which is shortened so that it can still be told from others.
    bool isName = false;
    std::function<void(QPainter &, const QRectF &)> draw;
    /// Returns the tooltip for a mouse position from 0 to 1 across the cell. By default, the
    /// tooltip is the full text if that is cut off.
    std::function<std::string(double)> explain;
};

struct Rows
{
    std::size_t count = 0;
    /// Makes the cells of a row. It is called long after setRows(), so it must keep alive all data
    /// that it reads.
    std::function<std::vector<Cell>(std::size_t row)> make;
    /// Returns a stable id for a row, so that the row stays current when the rows are replaced.
    std::function<std::string(std::size_t row)> identify;
};

/// A read-only table whose cells are made only when they are shown, so that long tables are cheap.
class TableModel : public QAbstractTableModel
{
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setContents(std::vector<Column> columns, Rows rows);
    const std::vector<Column> &columns() const { return m_columns; }
    const Rows &rows() const { return m_rows; }
    /// Converts a position on screen to the row's index before sorting.
    std::size_t rowAt(int position) const { return m_order.at(static_cast<std::size_t>(position)); }
    int positionOf(std::size_t row) const;
    /// The reference is valid until the next call.
    const Cell &cell(int position, int column) const;

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    /// A column of -1 restores the original order.
    void sort(int column, Qt::SortOrder order) override;

private:
    void arrange();

    std::vector<Column> m_columns;
    Rows m_rows;
    std::vector<std::size_t> m_order;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    /// The cells of the row that was read last. They hold the theme's colours, so the cache is
    /// keyed by the theme as well.
    mutable int m_cachedPosition = -1;
    mutable const Theme *m_cachedTheme = nullptr;
    mutable std::vector<Cell> m_cachedCells;
};

} // namespace benchtrail
