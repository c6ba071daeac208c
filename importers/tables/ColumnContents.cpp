#include "importers/tables/ColumnContents.h"

#include "importers/ResultList.h"
#include "importers/tables/ColumnTitles.h"
#include "importers/tables/EmptyValues.h"
#include "importers/tables/TableReader.h"
#include "model/base/Text.h"

#include <algorithm>
#include <array>
#include <limits>
#include <set>
#include <span>
#include <unordered_map>

namespace benchtrail {
namespace {

bool looksLikeDigest(std::string_view cell)
{
    constexpr std::size_t shortestDigest = 16;
    return cell.size() >= shortestDigest
           && cell.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

/// Returns the doubtful columns that differ between rows with the same run and the same name.
std::set<std::size_t> separating(const InputTable &table, const TableLayout &layout,
                                 std::span<const DoubtfulColumn> doubts)
{
    std::vector<Column> key = layout.identity;
    for (std::size_t column = 0; column < layout.columns.size(); ++column) {
        const Use use = layout.columns[column].use;
        const bool placesRow =
            use == Use::Date ? layout.hasRunForEachDate : use >= Use::Commit && use != Use::Status;
        if (use <= Use::Parameter || placesRow)
            key.emplace_back(column);
    }
    const auto hashOf = [&](const CsvRow &cells, const auto &columns) {
        std::size_t hash = 0;
        for (const Column column : columns)
            hash = hash * 31 + std::hash<std::string_view>()(TableRow(table, cells).text(column));
        return hash;
    };
    constexpr std::size_t all = std::numeric_limits<std::size_t>::max();
    std::unordered_map<std::size_t, bool> isRepeated;
    table.skim(all, [&](const CsvRow &row) {
        const auto [entry, isNew] = isRepeated.try_emplace(hashOf(row, key));
        entry->second = !isNew;
    });
    std::erase_if(isRepeated, [](const auto &entry) { return !entry.second; });

    std::set<std::size_t> found;
    std::unordered_map<std::size_t, std::vector<std::size_t>> firstCells;
    table.skim(isRepeated.empty() ? 1 : all, [&](const CsvRow &row) {
        const std::size_t hash = hashOf(row, key);
        if (!isRepeated.contains(hash))
            return;
        std::vector<std::size_t> &first = firstCells[hash];
        for (std::size_t i = 0; i < doubts.size(); ++i) {
            const std::size_t cell = hashOf(row, std::array{doubts[i].column});
            if (first.size() == i)
                first.push_back(cell);
            if (first[i] != cell)
                found.insert(doubts[i].column);
        }
    });
    return found;
}

} // namespace

bool isNumeric(std::string_view cell)
{
    const std::optional<Quantity> quantity =
        parseQuantity(NumberStyle().normalised(cell).value_or(""));
    return quantity && (quantity->unit.empty() || isKnown({quantity->unit}));
}

void ColumnContents::note(std::string_view cell)
{
    if (isAbsent(cell) || (hasFraction && hasText))
        return;
    hasOnlyHashes = hasOnlyHashes && looksLikeDigest(cell);
    if (std::ranges::all_of(cell, isDigit)) {
        hasNumber = true;
    } else if (hasFraction && isDigit(cell[0])) {
        return;
    } else if (isNumeric(cell)) {
        const std::string plain = plainParameter(cell);
        const bool isWhole = plain.find_first_not_of("-0123456789") == std::string::npos;
        hasNumber = true;
        hasDecimals = hasDecimals || !isWhole || plain != cell;
        hasFraction = hasFraction || !isWhole;
    } else if (parseStatus(cell) || parseNumber(cell)) { // NaN and infinity
        hasStatus = true;
    } else {
        hasText = true;
        hasWords = hasWords
                   || cell.find_first_not_of("0123456789abcdefABCDEFx-") != std::string_view::npos;
    }
}

std::vector<ColumnContents> contentsOf(const InputTable &table, std::size_t rowCount)
{
    std::vector<ColumnContents> contents(table.header().size());
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < contents.size(); ++column) {
        if (!placingUseOf(table.header(), column))
            columns.push_back(column);
    }
    table.skim(rowCount, [&](const CsvRow &row) {
        for (const std::size_t column : columns)
            contents[column].note(TableRow(table, row).text(column));
    });
    return contents;
}

void settleDoubts(const InputTable &table, std::vector<DoubtfulColumn> doubts,
                  const ColumnSettings &settings, TableLayout &layout)
{
    applySettings(settings, table.header(), layout);
    std::erase_if(doubts, [&](const DoubtfulColumn &doubt) {
        return settingOf(settings, table.header(), doubt.column) != nullptr;
    });
    // Settle the parameters first. Once they are part of the name, fewer rows are pooled.
    for (const Use use : {Use::Parameter, Use::Open}) {
        std::vector<DoubtfulColumn> asked = doubts;
        std::erase_if(asked,
                      [&](const DoubtfulColumn &doubt) { return doubt.ifSeparating != use; });
        for (const std::size_t column :
             asked.empty() ? std::set<std::size_t>() : separating(table, layout, asked))
            layout.columns[column] = {use, table.header().title(column)};
    }
}

} // namespace benchtrail
