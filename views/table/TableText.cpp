#include "views/table/TableText.h"

#include "model/base/Text.h"
#include "model/report/CsvReport.h"
#include "model/report/MarkdownText.h"

#include <string_view>
#include <vector>

namespace benchtrail {

namespace {

/// Returns the encoded texts of the header and then of each row.
std::vector<std::vector<std::string>> textsOf(const TableModel &table,
                                              std::span<const int> positions,
                                              std::string (*encode)(std::string_view))
{
    std::vector<std::vector<std::string>> lines(positions.size() + 1);
    for (std::size_t line = 0; line < lines.size(); ++line) {
        for (int index = 0; index < table.columnCount(); ++index) {
            const Column &column = table.columns()[static_cast<std::size_t>(index)];
            if (column.drawingWidth == 0)
                lines[line].push_back(encode(line == 0
                                                 ? column.title.toStdString()
                                                 : table.cell(positions[line - 1], index).text));
        }
    }
    return lines;
}

} // namespace

std::string tableAsCsv(const TableModel &table, std::span<const int> positions)
{
    std::string text;
    for (const std::vector<std::string> &line : textsOf(table, positions, csvCell))
        text += joined(line, ",") + '\n';
    return text;
}

std::string tableAsMarkdown(const TableModel &table, std::span<const int> positions)
{
    std::vector<std::string> alignments;
    for (const Column &column : table.columns()) {
        if (column.drawingWidth == 0)
            alignments.emplace_back(column.alignment == Qt::AlignRight ? "--:" : ":--");
    }
    std::vector<std::vector<std::string>> lines = textsOf(table, positions, markdownText);
    lines.insert(lines.begin() + 1, alignments);
    std::string text;
    for (const std::vector<std::string> &line : lines)
        text += tableRow(line);
    return text;
}

} // namespace benchtrail
