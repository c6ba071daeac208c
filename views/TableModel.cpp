#include "views/TableModel.h"

#include "views/Widgets.h"

#include <QTreeView>

namespace benchtrail {
namespace {

constexpr int widestColumn = 380;

} // namespace

TableModel::TableModel(std::vector<Column> columns, QTreeView *view)
    : QAbstractTableModel(view), m_columns(std::move(columns)), m_view(view)
{
    view->setModel(this);
}

void TableModel::setRows(std::size_t count, RowMaker makeRow)
{
    beginResetModel();
    m_rowCount = count;
    m_makeRow = std::move(makeRow);
    endResetModel();
    for (int column = 0; column + 1 < static_cast<int>(m_columns.size()); ++column) {
        m_view->resizeColumnToContents(column);
        m_view->setColumnWidth(column, std::min(m_view->columnWidth(column) + 2, widestColumn));
    }
}

int TableModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rowCount);
}

int TableModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant TableModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const auto column = static_cast<std::size_t>(index.column());
    if (role == Qt::TextAlignmentRole)
        return (m_columns[column].alignment | Qt::AlignVCenter).toInt();
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole && role != Qt::ForegroundRole)
        return {};
    const Cell cell = m_makeRow(static_cast<std::size_t>(index.row())).at(column);
    if (role == Qt::ForegroundRole)
        return cell.colour.isValid() ? QVariant(cell.colour) : QVariant();
    return role == Qt::DisplayRole ? qs(cell.text) : plainToolTip(cell.text);
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0
        || section >= static_cast<int>(m_columns.size()))
        return {};
    const Column &column = m_columns[static_cast<std::size_t>(section)];
    if (role == Qt::TextAlignmentRole)
        return (column.alignment | Qt::AlignVCenter).toInt();
    return role == Qt::DisplayRole ? QVariant(column.title) : QVariant();
}

} // namespace benchtrail
