#pragma once

#include "importers/tables/TableLayout.h"

namespace benchtrail {

/// The kinds of cell that a column contains. They are recorded row by row, since a table may be too
/// large to keep in memory.
struct ColumnContents
{
    void note(std::string_view cell);

    bool hasNumber = false;
    /// A number is written with more than plain digits, such as 4.0 or 4 ms.
    bool hasDecimals = false;
    /// A number is not an integer.
    bool hasFraction = false;
    bool hasStatus = false;
    bool hasText = false;
    /// Some text is not just hexadecimal digits.
    bool hasWords = false;
    bool hasOnlyHashes = true;
};

inline constexpr std::size_t rowsToRecognise = 20;

bool isNumeric(std::string_view cell);

/// Returns the contents of each column, judging by the first `rowCount` rows.
std::vector<ColumnContents> contentsOf(const InputTable &table, std::size_t rowCount);

/// A column whose role depends on whether it differs between rows that would otherwise be pooled.
struct DoubtfulColumn
{
    std::size_t column = 0;
    /// The use that the column gets if it does differ: Parameter or Open.
    Use ifSeparating = Use::Open;
};

/// Applies the user's settings to the layout. Then it changes the use of each remaining doubtful
/// column that differs between rows that would otherwise be pooled.
void settleDoubts(const InputTable &table, std::vector<DoubtfulColumn> doubts,
                  const ColumnSettings &settings, TableLayout &layout);

} // namespace benchtrail
