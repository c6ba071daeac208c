#include "views/table/TableModel.h"

#include "model/base/Text.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace benchtrail {

void TableModel::setContents(std::vector<Column> columns, Rows rows)
{
    beginResetModel();
    m_columns = std::move(columns);
    m_rows = std::move(rows);
    arrange();
    endResetModel();
}

void TableModel::sort(int column, Qt::SortOrder order)
{
    beginResetModel();
    m_sortColumn = column;
    m_sortOrder = order;
    arrange();
    endResetModel();
}

void TableModel::arrange()
{
    m_cachedPosition = -1;
    m_order.resize(m_rows.count);
    std::iota(m_order.begin(), m_order.end(), 0);
    if (m_sortColumn < 0 || m_sortColumn >= columnCount())
        return;
    std::vector<std::pair<double, std::string>> keys;
    std::vector<bool> isBlank;
    for (const std::size_t row : m_order) {
        const Cell one = m_rows.make(row).at(static_cast<std::size_t>(m_sortColumn));
        keys.emplace_back(one.order.value_or(0), lowerCase(one.text));
        isBlank.push_back(!one.order && one.text.empty());
    }
    std::ranges::stable_sort(m_order, [&](std::size_t a, std::size_t b) {
        if (isBlank[a] != isBlank[b])
            return static_cast<bool>(isBlank[b]);
        const auto &one = keys[m_sortOrder == Qt::AscendingOrder ? a : b];
        const auto &other = keys[m_sortOrder == Qt::AscendingOrder ? b : a];
        return one.first != other.first ? one.first < other.first
                                        : isNaturallyBefore(one.second, other.second);
    });
}

int TableModel::positionOf(std::size_t row) const
{
    return static_cast<int>(std::ranges::find(m_order, row) - m_order.begin());
}

const Cell &TableModel::cell(int position, int column) const
{
    if (position != m_cachedPosition || &theme() != m_cachedTheme) {
        m_cachedCells = m_rows.make(rowAt(position));
        m_cachedPosition = position;
        m_cachedTheme = &theme();
    }
    return m_cachedCells.at(static_cast<std::size_t>(column));
}

int TableModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_order.size());
}

int TableModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant TableModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::AccessibleTextRole))
        return {};
    return qs(cell(index.row(), index.column()).text);
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const Column &column = m_columns[static_cast<std::size_t>(section)];
    if (role == Qt::TextAlignmentRole)
        return (column.alignment | Qt::AlignVCenter).toInt();
    if (role == Qt::ToolTipRole)
        return plainToolTip(column.help.toStdString());
    if (role != Qt::DisplayRole)
        return {};
    return section != m_sortColumn
               ? column.title
               : column.title + (m_sortOrder == Qt::AscendingOrder ? " ↑" : " ↓");
}

} // namespace benchtrail
