#include "importers/tables/Records.h"

#include "model/base/Limits.h"
#include "model/base/Text.h"

#include <algorithm>

namespace benchtrail {

void Records::begin(std::size_t offset)
{
    m_rows.push_back({.offset = offset});
}

void Records::set(std::string_view title, std::string_view cell)
{
    auto known = m_columnOf.find(title);
    if (known == m_columnOf.end()) {
        known = m_columnOf.emplace(title, m_columnOf.size()).first;
        m_titles.cells.emplace_back(title);
    }
    CsvRow &row = m_rows.back();
    if (row.cells.size() <= known->second) {
        m_cellCount += known->second + 1 - row.cells.size();
        row.cells.resize(known->second + 1);
    }
    const auto refuse = [&](const std::string &limit) {
        m_file.fail(row.offset,
                    "its table has more than " + limit + ", the limit for one file. Split it");
    };
    if (m_cellCount > limits::jsonValues)
        refuse(counted(limits::jsonValues, "cell"));
    if (m_columnOf.size() > limits::cellsInRow)
        refuse(counted(limits::cellsInRow, "column"));
    row.cells[known->second] = trimmed(cell);
}

void Records::setMembers(const Json &object)
{
    for (const Json member : object.members()) {
        if (!member.is(JsonType::Null) && !member.is(JsonType::Array)
            && !member.is(JsonType::Object))
            set(member.key(), member.spelling());
    }
}

InputTable Records::take()
{
    m_titles.offset = m_rows.empty() ? 0 : m_rows.front().offset;
    return {m_file, {std::move(m_titles), ','}, std::move(m_rows)};
}

std::vector<std::string_view> linesOf(const FileText &file)
{
    return split(file.text, '\n');
}

std::vector<std::string_view> tokensOf(std::string_view line)
{
    std::vector<std::string_view> tokens;
    for (line = trimmed(line); !line.empty(); line = trimmed(line.substr(tokens.back().size())))
        tokens.push_back(line.substr(0, std::max<std::size_t>(1, line.find_first_of(" \t"))));
    return tokens;
}

} // namespace benchtrail
