#include "importers/ResultFile.h"

#include "model/Files.h"
#include "model/Text.h"

namespace benchtrail {
namespace {

constexpr std::size_t longestPreamble = 64UL * 1024;

std::optional<std::size_t> findJsonStart(std::string_view text)
{
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos)
        return std::nullopt;
    const std::string_view start = text.substr(first);
    const bool isListOfObjects =
        start.starts_with('[') && trimmed(start.substr(1)).starts_with('{');
    if (start.starts_with('{') || start.starts_with("\"{") || isListOfObjects)
        return first;
    const std::string_view preamble = text.substr(0, longestPreamble);
    if (start.starts_with("window.BENCHMARK_DATA") && contains(preamble, "{"))
        return preamble.find('{');
    if (const std::size_t line = preamble.find("\n{"); line != std::string_view::npos)
        return line + 1;
    return std::nullopt;
}

} // namespace

ResultFile::ResultFile(std::string fileName, std::string bytes)
    : FileText{std::move(fileName), decodeText(std::move(bytes))}
{
    try {
        if (const std::optional<std::size_t> start = findJsonStart(text))
            m_json.emplace(*this, *start);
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

} // namespace benchtrail
