#pragma once

#include "model/results/ColumnSetting.h"

#include <mutex>
#include <vector>

namespace benchtrail {

/// Keeps how the columns of one table were read, for a preview. Any thread may tell it.
class ColumnLog
{
public:
    /// Of several tables it keeps one with an open column, and else the first by its path.
    void note(const std::string &path, std::vector<ReadColumn> columns);
    std::vector<ReadColumn> columns() const;

private:
    mutable std::mutex m_mutex;
    std::optional<std::pair<bool, std::string>> m_rank;
    std::vector<ReadColumn> m_columns;
};

} // namespace benchtrail
