#include "importers/ResultFile.h"

#include "importers/SeenEntries.h"
#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/base/Text.h"

#include <algorithm>
#include <optional>

namespace benchtrail {
namespace {

constexpr std::size_t longestPreamble = 1UL << 20U;

/// Old Mac programs end lines with a carriage return alone.
std::string withLineFeeds(std::string text)
{
    if (!contains(text, "\n"))
        std::ranges::replace(text, '\r', '\n');
    return text;
}

bool beginsJson(std::string_view text)
{
    if (text.starts_with('['))
        return trimmed(text.substr(1, 1024)).starts_with('{');
    return text.starts_with('{');
}

std::optional<std::size_t> findJsonStart(std::string_view text)
{
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos)
        return std::nullopt;
    const std::string_view start = text.substr(first);
    if (beginsJson(start) || start.starts_with("\"{"))
        return first;
    const std::string_view preamble = text.substr(0, longestPreamble);
    if (start.starts_with("window.BENCHMARK_DATA") && contains(preamble, "{"))
        return preamble.find('{');
    for (std::size_t end = preamble.find('\n'); end != std::string_view::npos;
         end = preamble.find('\n', end + 1)) {
        if (beginsJson(text.substr(end + 1)))
            return end + 1;
    }
    return std::nullopt;
}

JsonDocument::Layout layoutOf(std::string_view json)
{
    const std::string_view line = trimmed(json.substr(0, json.find('\n')));
    // Several whole documents of a harness in one file are an error, and must not pass for JSON
    // Lines.
    const bool isWhole = (line.starts_with('{') && line.ends_with('}'))
                         || (line.starts_with("[{") && line.ends_with("}]"));
    const std::string_view rest = json.substr(line.size());
    const bool hasRecords = isWhole && (contains(rest, "\n{") || contains(rest, "\n[{"))
                            && std::ranges::count(line, '{') == std::ranges::count(line, '}')
                            && !contains(line, "\"benchmarks\"");
    return hasRecords ? JsonDocument::Layout::Lines : JsonDocument::Layout::Whole;
}

} // namespace

ResultFile::ResultFile(std::string fileName, std::string bytes)
    : ResultFile(std::move(fileName), decodeTextWithFault(std::move(bytes)))
{
}

ResultFile::ResultFile(std::string fileName, DecodedText decoded)
    : FileText{std::move(fileName), withLineFeeds(std::move(decoded.text))},
      lineOfBadText(decoded.faultyLine)
{
    try {
        if (const std::optional<std::size_t> start = findJsonStart(text))
            m_json.emplace(*this, *start, layoutOf(std::string_view(text).substr(*start)));
    } catch (const InputError &fault) {
        m_jsonFault = fault.what();
    }
}

std::optional<Json> ResultFile::json() const
{
    return m_json ? std::optional(m_json->root()) : std::nullopt;
}

Json ResultFile::requireJson() const
{
    if (!m_jsonFault.empty())
        throw InputError(m_jsonFault);
    if (!m_json)
        fail(0, "this is not JSON");
    return m_json->root();
}

const std::vector<TableHeader> &ResultFile::headers() const
{
    if (!m_headers)
        m_headers = !mayHoldTable || m_json || beginsJson(trimmed(text))
                        ? std::vector<TableHeader>()
                        : possibleHeaders(*this);
    return *m_headers;
}

const TableHeader *ResultFile::findHeader(ColumnKeys keys) const
{
    const auto found = std::ranges::find_if(
        headers(), [&](const TableHeader &header) { return header.hasAll(keys); });
    return found == headers().end() ? nullptr : &*found;
}

InputTable ResultFile::requireTable(ColumnKeys keys) const
{
    const TableHeader *header = findHeader(keys);
    if (!header)
        fail(0, "there is no header with the columns "
                    + joined(std::vector<std::string>(keys.begin(), keys.end()), ", "));
    return {*this, *header};
}

bool ResultFile::isRepeat(const Json &entry) const
{
    if (!newEntries || entry.source().empty())
        return false;
    const EntryDigest digest = digestOfEntry(entry.source(), path);
    if (newEntries->seen.contains(digest)) {
        ++newEntries->repeatCount;
        return true;
    }
    newEntries->digests.push_back(digest);
    return false;
}

} // namespace benchtrail
