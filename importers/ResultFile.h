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

/// Gives another file by its path from the folder of this one, or nothing if there is none.
using NeighbourReader = std::function<std::optional<std::string>(const std::string &path)>;

/// A file on its way through the formats. Its JSON is parsed once, for all of them.
class ResultFile : public FileText
{
public:
    ResultFile(std::string fileName, std::string bytes);
    ResultFile(const ResultFile &) = delete;
    ResultFile &operator=(const ResultFile &) = delete;

    /// The JSON that it holds, perhaps after log lines or a script's assignment. Nothing if it has
    /// none, or if that is damaged.
    std::optional<Json> json() const;
    /// Throws InputError where json() gives nothing.
    Json requireJson() const;

    /// Why its JSON could not be parsed, or empty.
    const std::string &jsonFault() const { return m_jsonFault; }

    /// Whether it is text in which a harness's console output may lie.
    bool mayBeLog() const { return !m_json && mayHoldTable && mayHoldLog; }

    /// The lines that could head a table; none in a JSON file.
    const std::vector<TableHeader> &headers() const;
    /// The first header with all these columns, or null.
    const TableHeader *findHeader(ColumnKeys keys) const;
    /// Throws InputError where findHeader() gives null.
    InputTable requireTable(ColumnKeys keys) const;

    /// Whether an earlier version of this file gave the same entry, which then need not be read.
    /// It is for entries that name their own commit.
    bool isRepeat(const Json &entry) const;

    /// Its path below the folder or repository that is being imported.
    std::string path;
    /// Empty where it has no neighbours, as standard input has none.
    NeighbourReader readNeighbour;
    /// Null if every entry is to be read.
    NewEntries *newEntries = nullptr;
    /// False to spare the search for a header, which is slow in code and in prose.
    bool mayHoldTable = true;
    /// False for a page of documentation, which may quote a harness's output.
    bool mayHoldLog = true;
    /// What the user has said of its columns, and who is told how they were read. That may be null.
    ColumnSettings columnSettings;
    ColumnLog *columnLog = nullptr;
    /// The first line that is not UTF-8, for which all of it was read as Latin-1.
    std::optional<std::size_t> lineOfBadText;

private:
    ResultFile(std::string fileName, DecodedText decoded);

    mutable std::optional<std::vector<TableHeader>> m_headers;
    std::optional<JsonDocument> m_json;
    std::string m_jsonFault;
};

} // namespace benchtrail
