#include "importers/tables/EmptyValues.h"

#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {
namespace {

/// Only a few lines are named, because finding each line's number takes a pass over the file.
constexpr std::size_t mostLinesNamed = 5;

} // namespace

bool isAbsent(std::string_view cell)
{
    return cell.size() <= 4
           && std::ranges::count(ColumnKeys{"", "-", "n/a", "na", "#n/a", "null", "none"},
                                 lowerCase(cell))
                  > 0;
}

bool EmptyValues::leavesOut(const TableRow &row, bool isEmpty)
{
    m_hasOthers = m_hasOthers || !isEmpty;
    if (isEmpty && ++m_count <= mostLinesNamed)
        m_firstOffsets.push_back(row.offset());
    return isEmpty;
}

void EmptyValues::report(const FileText &file, Warnings &warnings) const
{
    if (m_count == 0)
        return;
    if (!m_hasOthers)
        file.fail(m_firstOffsets.front(), "the value is empty, and no other row has one; give a "
                                          "number, or say that it failed or was skipped");
    std::string message = "the value is empty, so the row is left out";
    std::vector<std::string> lines;
    for (std::size_t i = 1; i < m_firstOffsets.size(); ++i)
        lines.push_back(std::to_string(file.lineAt(m_firstOffsets[i])));
    if (!lines.empty())
        message += fmt::format(". Likewise {}: {} {}{}", counted(m_count - 1, "other row"),
                               lines.size() == 1 ? "line" : "lines", joined(lines, ", "),
                               m_count > mostLinesNamed ? ", …" : "");
    warnings.add("files with empty values", file.describe(m_firstOffsets.front(), message));
}

} // namespace benchtrail
