#pragma once

#include "importers/tables/InputTable.h"
#include "model/base/Warnings.h"

#include <vector>

namespace benchtrail {

/// Whether the cell is empty, or holds what people and spreadsheets put for no value.
bool isAbsent(std::string_view cell);

/// Tallies the rows of a table that lack their value, so that they do not cost it the others.
class EmptyValues
{
public:
    /// Call it for every row. Returns `isEmpty`.
    bool leavesOut(const TableRow &row, bool isEmpty);
    /// Names the lines that were left out. Throws InputError if all were.
    void report(const FileText &file, Warnings &warnings) const;

private:
    std::vector<std::size_t> m_firstOffsets;
    std::size_t m_count = 0;
    bool m_hasOthers = false;
};

} // namespace benchtrail
