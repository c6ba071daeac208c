#pragma once

#include "importers/tables/TableLayout.h"

namespace benchtrail {

/// What the cells of a column were. It is noted row by row, since a table may be too large to hold.
struct ColumnContents
{
    void note(std::string_view cell);

    bool hasNumber = false;
    /// A number with more than digits, and one that is not whole.
    bool hasDecimals = false;
    bool hasFraction = false;
    bool hasStatus = false;
    bool hasText = false;
    /// Text with more than hexadecimal digits.
    bool hasWords = false;
    bool hasOnlyHashes = true;
};

inline constexpr std::size_t rowsToRecognise = 20;

bool isNumeric(std::string_view cell);

/// Of each column, as far as so many rows show.
std::vector<ColumnContents> contentsOf(const InputTable &table, std::size_t rowCount);

/// A column whose role is settled only by whether it tells apart rows that would otherwise pool.
struct DoubtfulColumn
{
    std::size_t column = 0;
    /// Parameter, or Open.
    Use ifSeparating = Use::Open;
};

/// Changes the use of those that do.
void settleDoubts(const InputTable &table, std::vector<DoubtfulColumn> doubts,
                  const ColumnSettings &settings, TableLayout &layout);

} // namespace benchtrail
