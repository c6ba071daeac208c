#pragma once

#include "importers/text/FileText.h"

#include <optional>
#include <vector>

namespace benchtrail {

struct CsvRow
{
    /// Without their quotes and the blanks around them.
    std::vector<std::string> cells;
    std::size_t offset = 0;
};

/// Reads RFC 4180 rows with any line ending, passing over empty ones.
class CsvReader
{
public:
    CsvReader(const FileText &file, char separator, std::size_t start = 0);

    bool next(CsvRow &row);

private:
    std::string readCell();

    const FileText &m_file;
    std::string_view m_text;
    char m_separator;
    std::size_t m_at;
};

/// Reads the numbers of one column, whose decimal mark may be a point or a comma.
class NumberStyle
{
public:
    /// Notes a cell that settles the decimal mark, as 1.25 and 1,5 do and 1,250 does not.
    void learn(std::string_view cell);

    /// Whether the cell could be two different numbers, for all that was learnt.
    bool isAmbiguous(std::string_view cell, char separator) const;

    /// The cell with its number rewritten as C would read it, and any unit after it kept. Nothing
    /// if its digits are grouped in no known way.
    std::optional<std::string> normalised(std::string_view cell) const;

private:
    bool m_sawDecimalPoint = false;
    bool m_sawDecimalComma = false;
};

/// Learns to how many decimals the numbers of one column are rounded.
class Decimals
{
public:
    void learn(std::string_view cell);
    /// Nothing for whole numbers, for a single one, and where many digits show no fixed width:
    /// those may all be exact.
    std::optional<double> roundingStep() const;

private:
    std::size_t m_cellCount = 0;
    std::size_t m_most = 0;
    bool m_isPadded = false;
    bool m_hasExponent = false;
};

} // namespace benchtrail
