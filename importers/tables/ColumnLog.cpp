#include "importers/tables/ColumnLog.h"

#include <algorithm>

namespace benchtrail {

void ColumnLog::note(const std::string &path, std::vector<ReadColumn> columns)
{
    const bool isClear = std::ranges::all_of(
        columns, [](const ReadColumn &column) { return column.setting.has_value(); });
    const std::scoped_lock lock(m_mutex);
    if (std::pair rank(isClear, path); !m_rank || rank < *m_rank) {
        m_rank = std::move(rank);
        m_columns = std::move(columns);
    }
}

std::vector<ReadColumn> ColumnLog::columns() const
{
    const std::scoped_lock lock(m_mutex);
    return m_columns;
}

} // namespace benchtrail
