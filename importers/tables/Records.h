#pragma once

#include "importers/tables/InputTable.h"

#include <map>

namespace benchtrail {

/// Builds a table from the rows of a log or of nested JSON. Each new title adds a column.
class Records
{
public:
    /// The file must outlive both this object and the table that take() returns.
    explicit Records(const FileText &file) : m_file(file) {}

    /// Starts a new row. `offset` is its position in the file, for error messages.
    void begin(std::size_t offset);
    void set(std::string_view title, std::string_view cell);
    /// Sets a cell for each member of the object that is a string, a number or a boolean.
    void setMembers(const Json &object);

    bool empty() const { return m_rows.empty(); }
    InputTable take();

private:
    const FileText &m_file;
    CsvRow m_titles;
    std::map<std::string, std::size_t, std::less<>> m_columnOf;
    std::vector<CsvRow> m_rows;
    std::size_t m_cellCount = 0;
};

/// Returns the file's lines, as views into its text.
std::vector<std::string_view> linesOf(const FileText &file);

/// Splits a line at spaces and tabs.
std::vector<std::string_view> tokensOf(std::string_view line);

} // namespace benchtrail
