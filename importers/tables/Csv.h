#pragma once

#include "importers/text/FileText.h"

#include <optional>
#include <vector>

namespace benchtrail {

struct CsvRow
{
    /// The cells, without their quotes and the white space around them.
    std::vector<std::string> cells;
    std::size_t offset = 0;
};

/// Reads RFC 4180 rows with any line ending, and skips empty rows.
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
    /// Learns the decimal mark from a cell that shows it. 1.25 and 1,5 do, but 1,250 does not.
    void learn(std::string_view cell);

    /// Whether the cell could still be read as two different numbers, given the cells seen so far.
    bool isAmbiguous(std::string_view cell, char separator) const;

    /// Returns the cell with its number in C's notation, followed by its unit if it has one.
    /// Returns nothing if the digits are grouped in an unknown way.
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
    /// Returns the precision, such as 0.01. Returns nothing where the values may be exact: if they
    /// are integers, if there is only one, if one has an exponent, or if they have more than two
    /// decimals and are not padded to a fixed width.
    std::optional<double> roundingStep() const;

private:
    std::size_t m_cellCount = 0;
    std::size_t m_most = 0;
    bool m_isPadded = false;
    bool m_hasExponent = false;
};

} // namespace benchtrail
