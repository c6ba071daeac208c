#pragma once

#include "importers/tables/InputTable.h"
#include "model/base/Warnings.h"

#include <vector>

namespace benchtrail {

/// Whether the cell is empty, or holds a placeholder such as "-" or "N/A".
bool isAbsent(std::string_view cell);

/// Counts the rows of a table that have no value, so that they can be skipped with one warning and
/// the other rows imported.
class EmptyValues
{
public:
    /// Call this for every row. It returns `isEmpty`.
    bool leavesOut(const TableRow &row, bool isEmpty);
    /// Warns about the skipped rows, with their lines. Throws InputError if every row was skipped.
    void report(const FileText &file, Warnings &warnings) const;

private:
    std::vector<std::size_t> m_firstOffsets;
    std::size_t m_count = 0;
    bool m_hasOthers = false;
};

} // namespace benchtrail
