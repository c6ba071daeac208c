#pragma once

#include "importers/text/InputTable.h"
#include "importers/text/Json.h"
#include "model/base/Warnings.h"

#include <functional>

namespace benchtrail {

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

private:
    mutable std::optional<std::vector<TableHeader>> m_headers;
    std::optional<JsonDocument> m_json;
    std::string m_jsonFault;
};

} // namespace benchtrail
