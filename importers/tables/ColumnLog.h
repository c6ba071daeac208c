#pragma once

#include "model/results/ColumnSetting.h"

#include <mutex>
#include <vector>

namespace benchtrail {

/// Records how the columns of one table were read, for the import preview. It is thread-safe.
class ColumnLog
{
public:
    /// Only one table is kept. A table with a column of undecided role is preferred, and then the
    /// first by path.
    void note(const std::string &path, std::vector<ReadColumn> columns);
    std::vector<ReadColumn> columns() const;

private:
    mutable std::mutex m_mutex;
    std::optional<std::pair<bool, std::string>> m_rank;
    std::vector<ReadColumn> m_columns;
};

} // namespace benchtrail
