#include "importers/tables/Csv.h"

#include "model/base/Limits.h"
#include "model/base/Text.h"

#include <algorithm>
#include <cmath>

namespace benchtrail {
namespace {

/// Splits a cell into its leading number (sign, digits and separators) and the rest.
std::pair<std::string, std::string_view> splitNumber(std::string_view cell)
{
    std::string digits;
    while (!cell.empty()) {
        std::size_t gap = 0;
        for (const std::string_view groupMark : {" ", "'", "\u2019", "\u00a0", "\u202f"}) {
            if (cell.starts_with(groupMark) && !digits.empty()
                && cell.size() >= groupMark.size() + 3
                && std::ranges::all_of(cell.substr(groupMark.size(), 3), isDigit))
                gap = groupMark.size();
        }
        if (gap == 0
            && !contains(digits.empty() ? "+-.,0123456789" : ".,0123456789", cell.substr(0, 1)))
            break;
        if (gap == 0)
            digits += cell.front();
        cell.remove_prefix(std::max<std::size_t>(gap, 1));
    }
    return {digits, cell};
}

/// Whether the marks could all separate thousands: 1,234 and 12,345,678, but not 0,123 or 1,23.
bool couldBeGrouped(std::string_view whole, char mark)
{
    if (whole.starts_with('-') || whole.starts_with('+'))
        whole.remove_prefix(1);
    const std::vector<std::string_view> groups = split(whole, mark);
    return !groups[0].empty() && groups[0].size() <= 3 && groups[0][0] != '0'
           && std::all_of(groups.begin() + 1, groups.end(),
                          [](std::string_view group) { return group.size() == 3; });
}

/// Returns the decimal mark, if this number alone shows which it is.
std::optional<char> evidentDecimalMark(std::string_view cell)
{
    const auto [digits, rest] = splitNumber(cell);
    const auto last = digits.find_last_of(".,");
    if (last == std::string::npos)
        return std::nullopt;
    const char mark = digits[last];
    const char other = mark == '.' ? ',' : '.';
    if (std::ranges::count(digits, mark) > 1)
        return other;
    const bool hasExponent =
        rest.size() > 1 && contains("eE", rest.substr(0, 1)) && !isLetter(rest[1]);
    if (hasExponent || std::ranges::count(digits, other) > 0 || !couldBeGrouped(digits, mark))
        return mark;
    return std::nullopt;
}

} // namespace

CsvReader::CsvReader(const FileText &file, char separator, std::size_t start)
    : m_file(file), m_text(file.text), m_separator(separator), m_at(start)
{
}

bool CsvReader::next(CsvRow &row)
{
    while (m_at < m_text.size()) {
        row.cells.clear();
        row.offset = m_at;
        do {
            row.cells.push_back(readCell());
            if (row.cells.size() > limits::cellsInRow)
                m_file.fail(row.offset,
                            "this row has more than " + counted(limits::cellsInRow, "cell"));
        } while (m_at < m_text.size() && m_text[m_at++] == m_separator);
        if (!std::ranges::all_of(row.cells, &std::string::empty))
            return true;
    }
    return false;
}

std::string CsvReader::readCell()
{
    while (m_at < m_text.size() && m_text[m_at] == ' ')
        ++m_at;
    std::string cell;
    if (m_text.substr(m_at).starts_with('"')) {
        const std::size_t opening = m_at;
        do {
            const std::size_t closing = m_text.find('"', m_at + 1);
            if (closing == std::string_view::npos)
                m_file.fail(opening, "a quote opens here and is never closed");
            cell += m_at == opening ? m_text.substr(m_at + 1, closing - m_at - 1)
                                    : m_text.substr(m_at, closing - m_at);
            m_at = closing + 1;
        } while (m_text.substr(m_at).starts_with('"'));
    }
    const std::size_t start = m_at;
    while (m_at < m_text.size() && m_text[m_at] != m_separator && m_text[m_at] != '\n'
           && m_text[m_at] != '\r')
        ++m_at;
    cell += m_text.substr(start, m_at - start);
    return std::string(trimmed(cell));
}

void NumberStyle::learn(std::string_view cell)
{
    const std::optional<char> mark = evidentDecimalMark(cell);
    m_sawDecimalPoint = m_sawDecimalPoint || mark == '.';
    m_sawDecimalComma = m_sawDecimalComma || mark == ',';
}

bool NumberStyle::isAmbiguous(std::string_view cell, char separator) const
{
    const std::string digits = splitNumber(cell).first;
    if (m_sawDecimalPoint != m_sawDecimalComma || evidentDecimalMark(cell))
        return false;
    // Spreadsheets separate cells with semicolons in locales where the decimal mark is a comma.
    return contains(digits, ",")
           || (contains(digits, ".") && (separator == ';' || m_sawDecimalComma));
}

std::optional<std::string> NumberStyle::normalised(std::string_view cell) const
{
    auto [digits, rest] = splitNumber(cell);
    const char decimal = evidentDecimalMark(cell).value_or(m_sawDecimalComma ? ',' : '.');
    const char group = decimal == '.' ? ',' : '.';
    const std::string whole = digits.substr(0, digits.find(decimal));
    if (std::ranges::count(digits, group) > 0
        && (!couldBeGrouped(whole, group) || digits.rfind(group) > whole.size()))
        return std::nullopt;
    std::erase(digits, group);
    std::ranges::replace(digits, decimal, '.');
    return digits.append(rest);
}

void Decimals::learn(std::string_view cell)
{
    const std::string_view number = cell.substr(0, cell.find_first_not_of("+-.,0123456789"));
    if (number.empty())
        return;
    ++m_cellCount;
    m_hasExponent = m_hasExponent || cell.substr(number.size()).starts_with('e')
                    || cell.substr(number.size()).starts_with('E');
    const std::size_t mark = number.find_last_of(".,");
    const std::size_t decimals = mark == std::string_view::npos ? 0 : number.size() - mark - 1;
    if (decimals >= m_most)
        m_isPadded = (m_isPadded && decimals == m_most) || number.ends_with('0');
    m_most = std::max(m_most, decimals);
}

std::optional<double> Decimals::roundingStep() const
{
    if (m_cellCount < 2 || m_most == 0 || m_hasExponent || (m_most > 2 && !m_isPadded))
        return std::nullopt;
    return std::pow(10.0, -static_cast<double>(m_most));
}

} // namespace benchtrail
