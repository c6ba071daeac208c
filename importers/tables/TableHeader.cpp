#include "importers/tables/TableHeader.h"

#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/base/Pattern.h"
#include "model/base/Text.h"

#include <algorithm>

namespace benchtrail {

TableHeader::TableHeader(CsvRow titleRow, char separatorOfCells)
    : row(std::move(titleRow)), separator(separatorOfCells)
{
    constexpr std::size_t longestTitleWithUnit = 1000;
    // East Asian keyboards type full-width brackets.
    static const Pattern bracketed(
        R"(^(.*?)\s*[(\[\x{FF08}\x{FF3B}]\s*([^(\[\x{FF08}\x{FF3B}]*?)\s*[)\]\x{FF09}\x{FF3D}]$)");
    for (const std::string &text : row.cells) {
        const bool mayHaveUnit =
            text.size() < longestTitleWithUnit && text.find_first_of(")]\xEF") != std::string::npos;
        const Pattern::Groups parts = mayHaveUnit ? bracketed.find(text) : Pattern::Groups();
        names.push_back(parts.empty() ? text : parts[1]);
        units.push_back(parts.empty() ? "" : parts[2]);
        keys.push_back(keyOf(names.back()));
    }
}

Column TableHeader::find(ColumnKeys alternatives) const
{
    for (const std::string_view key : alternatives) {
        if (const auto found = std::ranges::find(keys, key); found != keys.end())
            return static_cast<std::size_t>(found - keys.begin());
    }
    return std::nullopt;
}

bool TableHeader::hasAll(ColumnKeys wanted) const
{
    return std::ranges::all_of(wanted,
                               [this](std::string_view key) { return find({key}).has_value(); });
}

std::vector<TableHeader> possibleHeaders(const FileText &file)
{
    constexpr int linesBeforeHeader = 30;
    constexpr std::size_t longestHeader = 4UL << 20U;
    std::vector<TableHeader> headers;
    std::size_t offset = looksBinary(file.text) ? file.text.size() : 0;
    for (int line = 0; line < linesBeforeHeader && offset < file.text.size(); ++line) {
        const FileText candidate{
            file.name,
            std::string(firstLine(std::string_view(file.text).substr(offset, longestHeader)))};
        for (const char separator : {',', ';', '\t', '|'}) {
            try {
                CsvRow row;
                if (contains(candidate.text, {&separator, 1})
                    && CsvReader(candidate, separator).next(row)) {
                    row.offset = offset;
                    headers.emplace_back(std::move(row), separator);
                }
            } catch (const InputError &) {
                continue; // the line's quotes do not parse with this separator
            }
        }
        offset = file.text.find_first_not_of("\r\n", offset + candidate.text.size());
    }
    return headers;
}

} // namespace benchtrail
