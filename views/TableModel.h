#pragma once

#include <QAbstractTableModel>
#include <QColor>

#include <functional>

class QTreeView;

namespace benchtrail {

/// A read-only table whose cells are made when they are shown, so that its length costs nothing.
class TableModel : public QAbstractTableModel
{
public:
    struct Column
    {
        QString title;
        Qt::Alignment alignment = Qt::AlignLeft;
    };
    struct Cell
    {
        std::string text;
        /// Invalid for the usual colour.
        QColor colour;
    };
    using RowMaker = std::function<std::vector<Cell>(std::size_t row)>;

    /// Becomes the model, and the child, of the view.
    TableModel(std::vector<Column> columns, QTreeView *view);

    /// Also fits the columns to their contents.
    void setRows(std::size_t count, RowMaker makeRow);

    int rowCount(const QModelIndex &parent) const override;
    int columnCount(const QModelIndex &parent) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<Column> m_columns;
    QTreeView *m_view;
    std::size_t m_rowCount = 0;
    RowMaker m_makeRow;
};

} // namespace benchtrail
