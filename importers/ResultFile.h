#pragma once

#include "importers/text/Json.h"
#include "model/Warnings.h"

namespace benchtrail {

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

private:
    std::optional<JsonDocument> m_json;
    std::string m_jsonFault;
};

} // namespace benchtrail
