#pragma once

#include "importers/tables/InputTable.h"

#include <map>

namespace benchtrail {

/// Gathers the rows of a log or of nested JSON into a table, with a column for each title.
class Records
{
public:
    /// The file must outlive it, and the table.
    explicit Records(const FileText &file) : m_file(file) {}

    /// Starts a row that lies at this offset of the file.
    void begin(std::size_t offset);
    void set(std::string_view title, std::string_view cell);
    /// Sets each member of an object that is a plain value.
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

/// The lines of a text, which point into it.
std::vector<std::string_view> linesOf(const FileText &file);
std::size_t offsetIn(const FileText &file, std::string_view part);

/// What lies between spaces and tabs.
std::vector<std::string_view> tokensOf(std::string_view line);

} // namespace benchtrail
