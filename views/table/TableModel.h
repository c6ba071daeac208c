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

struct Column
{
    QString title;
    Qt::Alignment alignment = Qt::AlignLeft;
    /// Its share of the room that is left over or lacking; with 0 it keeps the width of its text.
    int flexibility = 0;
    /// For a column of drawings, which no export holds, its width in pixels.
    int drawingWidth = 0;
    QString help;
};

struct Cell
{
    std::string text;
    /// Invalid for the usual colour.
    QColor colour;
    /// What it sorts by, if not by its text.
    std::optional<double> order;
    /// A benchmark's name, which is shortened so that it can still be told from the others.
    bool isName = false;
    std::function<void(QPainter &, const QRectF &)> draw;
    /// The tooltip at a fraction of its width, if not its text.
    std::function<std::string(double)> explain;
};

inline Cell nameCell(std::string benchmark)
{
    return {.text = std::move(benchmark), .isName = true};
}

struct Rows
{
    std::size_t count = 0;
    /// It must own, or outlive, all that it reads.
    std::function<std::vector<Cell>(std::size_t row)> make;
    /// What a row is known by, so that it stays the current one when the rows are replaced.
    std::function<std::string(std::size_t row)> identify;
};

/// A read-only table whose cells are made when they are shown, so that its length costs nothing.
class TableModel : public QAbstractTableModel
{
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setContents(std::vector<Column> columns, Rows rows);
    const std::vector<Column> &columns() const { return m_columns; }
    const Rows &rows() const { return m_rows; }
    /// The row, as it was given, that is shown at a position.
    std::size_t rowAt(int position) const { return m_order.at(static_cast<std::size_t>(position)); }
    int positionOf(std::size_t row) const;
    /// The reference lasts until the next call.
    const Cell &cell(int position, int column) const;

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    /// A column of -1 restores the given order.
    void sort(int column, Qt::SortOrder order) override;

private:
    void arrange();

    std::vector<Column> m_columns;
    Rows m_rows;
    std::vector<std::size_t> m_order;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    mutable int m_cachedPosition = -1;
    mutable std::vector<Cell> m_cachedCells;
};

} // namespace benchtrail
