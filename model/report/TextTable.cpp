#include "model/report/TextTable.h"

#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace benchtrail {
namespace {

/// One very long name overruns its column instead of widening every row.
constexpr std::size_t widestColumn = 80;

std::string painted(const TextTable::Cell &cell, Colour colour)
{
    static constexpr std::array codes = {0, 2, 31, 36};
    if (colour == Colour::Off || cell.tone == Tone::Plain || cell.text.empty())
        return cell.text;
    return fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(cell.tone)),
                       cell.text);
}

} // namespace

TextTable::TextTable(std::vector<Column> columns) : m_columns(std::move(columns))
{
    std::vector<Cell> &header = m_rows.emplace_back();
    for (const Column &column : m_columns)
        header.push_back({column.title, Tone::Dim});
}

void TextTable::addRow(std::vector<Cell> cells)
{
    for (Cell &cell : cells)
        cell.text = printable(cell.text);
    m_rows.push_back(std::move(cells));
}

std::string TextTable::render(Colour colour) const
{
    std::vector<std::size_t> widths(m_columns.size(), 0);
    for (auto row = m_rows.begin() + 1; row != m_rows.end(); ++row) {
        for (std::size_t c = 0; c < widths.size(); ++c) {
            if (const std::size_t width = codePointCount((*row)[c].text))
                widths[c] =
                    std::max({widths[c], std::min(width, widestColumn), m_columns[c].title.size()});
        }
    }
    std::string text;
    for (const std::vector<Cell> &row : m_rows) {
        std::string line;
        for (std::size_t c = 0; c < widths.size(); ++c) {
            if (widths[c] == 0)
                continue;
            const std::string padding(widths[c] - std::min(widths[c], codePointCount(row[c].text)),
                                      ' ');
            const std::string content = painted(row[c], colour);
            line += m_columns[c].align == Align::Right ? padding + content : content + padding;
            line += "  ";
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

} // namespace benchtrail
