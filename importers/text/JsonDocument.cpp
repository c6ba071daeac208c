#include "importers/text/Json.h"

#include "model/base/Limits.h"
#include "model/base/Text.h"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace benchtrail {
namespace {

namespace ondemand = simdjson::ondemand;

class BadToken : public std::exception
{
};

std::string tooDeep()
{
    return fmt::format("the JSON is nested more than {} deep", limits::jsonDepth);
}

/// The slow path, for text that simdjson rejects, which it does without giving a position. Cuts the
/// text after the first value and replaces control characters by spaces, so that every offset stays
/// the same. Throws InputError with the line for damage that it cannot repair.
std::string repaired(std::string_view json, const FileText &file, std::size_t start, bool isNested)
{
    const auto fail = [&](std::size_t at, std::string_view cause) {
        file.fail(start + (isNested ? 0 : at), cause);
    };
    std::string text(json);
    std::string closers;
    bool isInString = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        char &c = text[i];
        if (isInString) {
            if (c == '\n')
                fail(i, "a string is not closed on its line");
            if (static_cast<unsigned char>(c) < 0x20)
                c = ' ';
            isInString = c != '"';
            i += c == '\\' ? 1 : 0;
        } else if (c == '{' || c == '[') {
            closers += c == '{' ? '}' : ']';
            if (std::ssize(closers) > limits::jsonDepth + 1)
                fail(i, tooDeep());
        } else if (c == '}' || c == ']') {
            if (!closers.ends_with(c))
                fail(i, fmt::format("this {} closes nothing that is open", c));
            closers.pop_back();
        } else {
            isInString = c == '"';
        }
        if (!isInString && closers.empty() && (c == '}' || c == ']' || c == '"')) {
            const std::string_view rest = json.substr(i + 1);
            const std::size_t second =
                trimmed(rest).starts_with('{') ? rest.find('{') : rest.find("\n{");
            if (second != std::string_view::npos)
                fail(i + second + 2,
                     "a second JSON document begins here; put each in a file of its own");
            return text.substr(0, i + 1);
        }
    }
    fail(trimmed(json).size(),
         "the file ends in the middle of its JSON; was the run that wrote it cut off?");
    return text;
}

/// Rewrites JSON Lines as one JSON list. Because of the opening bracket, every offset in the list
/// is that in the file's JSON plus 1.
std::string listOfLines(const FileText &file, std::size_t start)
{
    std::string list = "[";
    std::size_t lastComma = 0;
    for (const std::string_view line : split(std::string_view(file.text).substr(start), '\n')) {
        const bool isList = trimmed(line).starts_with("[{");
        if (!trimmed(line).starts_with('{') && !isList) {
            list.append(line.size() + 1, ' ');
            continue;
        }
        if (!trimmed(line).ends_with(isList ? "}]" : "}"))
            file.fail(
                start + list.size() - 1,
                "this line ends in the middle of its JSON; was the run that wrote it cut off?");
        list += line;
        if (isList) // drop its brackets, so that its items join the outer list
            list[list.size() - line.size() + line.find('[')] = list[list.rfind(']')] = ' ';
        lastComma = list.size();
        list += ',';
    }
    list.resize(lastComma);
    return list + ']';
}

/// A fast path for plain integers. Most numbers in result files are counts and indices.
std::optional<double> parseCount(std::string_view token)
{
    constexpr std::size_t mostExactDigits = 15;
    if (token.empty() || token.size() > mostExactDigits)
        return std::nullopt;
    std::int64_t count = 0;
    for (const char c : token) {
        if (!isDigit(c))
            return std::nullopt;
        count = count * 10 + (c - '0');
    }
    return static_cast<double>(count);
}

/// Finds a string's closing quote by searching backward from the start of the next token.
const char *quoteBefore(const char *place)
{
    while (*--place != '"') {
    }
    return place;
}

/// The parser's memory. Each thread reuses the buffers of its previous document, because the system
/// takes longer to provide new pages than simdjson takes to fill them.
struct Buffers
{
    ondemand::parser parser;
    std::string paddedText;
    std::vector<JsonNode> nodes;
};

constexpr std::size_t largestTextKept = 8UL << 20U;
thread_local std::unique_ptr<Buffers> spareBuffers;

} // namespace

/// Owns the text that the nodes point into.
class JsonDocument::Parser
{
public:
    Parser(const FileText &file, std::size_t start, std::vector<JsonNode> &nodes)
        : m_file(file), m_start(start), m_nodes(nodes),
          m_buffers(spareBuffers ? std::exchange(spareBuffers, {}) : std::make_unique<Buffers>())
    {
        m_nodes = std::move(m_buffers->nodes);
    }

    /// Hands the buffers back to the thread for reuse. The document must not be used afterwards.
    void leaveBuffers()
    {
        m_buffers->nodes = std::move(m_nodes);
        if (m_buffers->parser.capacity() <= largestTextKept)
            spareBuffers = std::move(m_buffers);
    }

    void parse(std::string_view json, bool isNested)
    {
        m_isNested = isNested;
        json = trimmed(json);
        if (tryToParse(json) || tryToParse(repaired(json, m_file, m_start, isNested)))
            return;
        m_file.fail(m_offset, m_cause);
    }

    void parseLines()
    {
        m_addedLength = 1;
        if (!tryToParse(listOfLines(m_file, m_start)))
            m_file.fail(m_offset, m_cause);
    }

private:
    bool tryToParse(std::string_view json)
    {
        m_nodes.clear();
        // Round the size up, since the next version of a file is often a little longer.
        const std::size_t room =
            json.size() < largestTextKept ? std::bit_ceil(json.size()) : json.size();
        // For a large file, reserve the maximum at once, since growing would need twice the memory.
        m_nodes.reserve(json.size() / 2 > limits::jsonValues ? limits::jsonValues + 1 : room / 12);
        ondemand::parser &parser = m_buffers->parser;
        if (parser.capacity() < room && parser.allocate(room) == simdjson::MEMALLOC)
            throw std::bad_alloc();
        std::string &padded = m_buffers->paddedText;
        padded.reserve(room + simdjson::SIMDJSON_PADDING);
        padded.assign(json).append(simdjson::SIMDJSON_PADDING, '\0');
        m_text = {padded.data(), json.size()};
        m_backslash = m_text.data();
        m_offset = m_start;
        m_cause = "this is not valid JSON";
        ondemand::document document;
        const simdjson::error_code fault = parser.iterate(m_text, padded.size()).get(document);
        if (fault == simdjson::MEMALLOC)
            throw std::bad_alloc();
        if (fault)
            return false;
        try {
            if (json.starts_with('"')) {
                m_nodes.push_back({.text = document.get_string(), .type = JsonType::String});
            } else {
                add(document.get_value(), {}, 0);
            }
            return document.current_location().error() == simdjson::OUT_OF_BOUNDS;
        } catch (const BadToken &) {
            return false;
        } catch (const simdjson::simdjson_error &) {
            const char *place = nullptr;
            if (!document.current_location().get(place))
                noteFailure(place);
            return false;
        }
    }

    std::size_t offsetOf(const char *place) const
    {
        const auto index = static_cast<std::size_t>(place - m_text.data());
        return m_start + (m_isNested ? 0 : index - std::min(index, m_addedLength));
    }

    void noteFailure(const char *place)
    {
        const std::string_view rest(
            place, static_cast<std::size_t>(m_text.data() + m_text.size() - place));
        m_offset = offsetOf(place);
        m_cause = fmt::format("this is not valid JSON at or just before: {}",
                              elided(trimmed(firstLine(rest.substr(0, 200))), 40));
    }

    /// A string without escapes can be used in place. Strings must be tested in document order,
    /// because the position of the next backslash is cached.
    bool hasEscapes(std::string_view string)
    {
        if (m_backslash < string.data()) {
            const char *end = m_text.data() + m_text.size();
            const std::string_view rest(string.data(), end);
            m_backslash = rest.data() + std::min(rest.find('\\'), rest.size());
        }
        return m_backslash < string.data() + string.size();
    }

    void addMembers(ondemand::object object, int depth)
    {
        for (ondemand::field member : object) {
            const std::string_view token = member.value().raw_json_token();
            std::string_view key(member.key().raw(), quoteBefore(token.data()));
            if (hasEscapes(key))
                key = member.unescaped_key();
            add(member.value(), key, depth);
        }
    }

    void add(ondemand::value value, std::string_view key, int depth)
    {
        const std::string_view token = value.raw_json_token();
        const std::size_t index = m_nodes.size();
        const auto offset = static_cast<std::uint32_t>(offsetOf(token.data()));
        if (depth > limits::jsonDepth)
            m_file.fail(offset, tooDeep());
        if (index >= limits::jsonValues)
            m_file.fail(offset,
                        fmt::format("it holds more than {}, the limit for one file. Split it",
                                    counted(limits::jsonValues, "value")));
        // This reference is valid only until a child is added.
        JsonNode &node = m_nodes.emplace_back();
        node.key = key;
        node.offset = offset;

        if (token.starts_with('{')) {
            node.type = JsonType::Object;
            addMembers(value.get_object(), depth + 1);
        } else if (token.starts_with('[')) {
            node.type = JsonType::Array;
            for (auto item : value.get_array())
                add(item.value(), {}, depth + 1);
        } else if (token.starts_with('"')) {
            node.type = JsonType::String;
            node.text = {token.data() + 1, quoteBefore(token.data() + token.size())};
            if (hasEscapes(node.text))
                node.text = value.get_string();
            else
                value.get_raw_json_string().value(); // consumes the string
        } else {
            readScalar(token, node);
        }
        m_nodes[index].descendants = static_cast<std::uint32_t>(m_nodes.size() - index - 1);
    }

    void readScalar(std::string_view token, JsonNode &node)
    {
        std::optional<double> number = parseCount(token);
        if (!number) {
            token = trimmed(token);
            number = parseNumber(token);
        }
        node.text = token;
        if (number) {
            node.type = JsonType::Number;
            node.number = *number;
        } else if (token == "true" || token == "false") {
            node.type = JsonType::Boolean;
        } else if (token != "null") {
            m_offset = node.offset;
            m_cause = fmt::format("this is not a JSON value: {}", elided(token, 40));
            throw BadToken();
        }
    }

    const FileText &m_file;
    std::size_t m_start;
    std::vector<JsonNode> &m_nodes;
    std::unique_ptr<Buffers> m_buffers;
    std::string_view m_text;
    /// The first backslash at or after the start of the last string tested, or the end of the text.
    const char *m_backslash = nullptr;
    bool m_isNested = false;
    /// How many characters were inserted before the file's own text.
    std::size_t m_addedLength = 0;
    std::size_t m_offset = 0;
    std::string m_cause;
};

JsonDocument::JsonDocument(const FileText &file, std::size_t start, Layout layout)
    : m_file(file), m_parser(std::make_unique<Parser>(file, start, m_nodes))
{
    if (layout == Layout::Lines)
        m_parser->parseLines();
    else
        m_parser->parse(std::string_view(file.text).substr(start), false);
    const bool isWrapped = root().is(JsonType::String) && trimmed(root().text()).starts_with('{');
    if (isWrapped)
        m_parser->parse(std::string(root().text()), true);
    // A sentinel node, which tells source() where the last value ends.
    m_nodes.push_back({.offset = static_cast<std::uint32_t>(isWrapped ? start : file.text.size())});
}

JsonDocument::~JsonDocument()
{
    m_parser->leaveBuffers();
}

} // namespace benchtrail
