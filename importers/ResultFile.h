#pragma once

#include "importers/tables/InputTable.h"
#include "importers/text/Json.h"
#include "model/base/Files.h"
#include "model/base/Warnings.h"
#include "model/results/ColumnSetting.h"

#include <functional>

namespace benchtrail {

class ColumnLog;
struct NewEntries;

/// Returns the contents of another file, given its path relative to the current file's folder, or
/// nothing if it does not exist.
using NeighbourReader = std::function<std::optional<std::string>(const std::string &path)>;

/// A decoded input file, as it is offered to each format in turn. Its JSON is parsed only once.
class ResultFile : public FileText
{
public:
    ResultFile(std::string fileName, std::string bytes);
    ResultFile(const ResultFile &) = delete;
    ResultFile &operator=(const ResultFile &) = delete;

    /// Returns the file's JSON, which may come after log lines or a JavaScript assignment. Returns
    /// nothing if the file has no JSON, or if the JSON is damaged.
    std::optional<Json> json() const;
    /// Like json(), but throws InputError instead of returning nothing.
    Json requireJson() const;

    /// The error from parsing the file's JSON, or empty if there was none.
    const std::string &jsonFault() const { return m_jsonFault; }

    /// Whether the file is plain text that may contain a benchmark harness's console output.
    bool mayBeLog() const { return !m_json && mayHoldTable && mayHoldLog; }

    /// The lines that could be the header of a table. A JSON file has none.
    const std::vector<TableHeader> &headers() const;
    /// Returns the first header that has all of these columns, or null.
    const TableHeader *findHeader(ColumnKeys keys) const;
    /// Returns the table below the header that findHeader() finds. Throws InputError if there is
    /// none.
    InputTable requireTable(ColumnKeys keys) const;

    /// Returns whether an earlier version of this file had the same entry, so that it can be
    /// skipped. A new entry is recorded in `newEntries`. Call this only for entries that name their
    /// own commit.
    bool isRepeat(const Json &entry) const;

    /// The file's path relative to the folder or repository that is being imported.
    std::string path;
    /// Empty if the file has no neighbours, as with standard input.
    NeighbourReader readNeighbour;
    /// Tracks the entries that earlier versions of the file had. Null if every entry must be read.
    NewEntries *newEntries = nullptr;
    /// Set this to false to skip the search for a header, which is slow in source code and prose.
    bool mayHoldTable = true;
    /// False for a page of documentation, which may only quote a harness's output.
    bool mayHoldLog = true;
    /// The roles that the user has given to the file's columns.
    ColumnSettings columnSettings;
    /// Records how the columns were read, for the import preview. May be null.
    ColumnLog *columnLog = nullptr;
    /// The first line that is not valid UTF-8. If there is one, the whole file was read as Latin-1.
    std::optional<std::size_t> lineOfBadText;

private:
    ResultFile(std::string fileName, DecodedText decoded);

    mutable std::optional<std::vector<TableHeader>> m_headers;
    std::optional<JsonDocument> m_json;
    std::string m_jsonFault;
};

} // namespace benchtrail
