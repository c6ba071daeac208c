#pragma once

#include <string>
#include <vector>

namespace benchtrail {

enum class Align { Left, Right };
enum class Tone { Plain, Dim, Bad, Good };
enum class Colour { Off, On };

/// Aligned columns for a terminal. A column that is empty in every row is left out.
class TextTable
{
public:
    struct Column
    {
        std::string title;
        Align align = Align::Left;
    };
    struct Cell
    {
        std::string text;
        Tone tone = Tone::Plain;
    };

    explicit TextTable(std::vector<Column> columns);

    void addRow(std::vector<Cell> cells);
    std::string render(Colour colour) const;

private:
    std::vector<Column> m_columns;
    std::vector<std::vector<Cell>> m_rows;
};

} // namespace benchtrail
