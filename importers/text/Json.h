#pragma once

#include "importers/text/FileText.h"
#include "model/base/Time.h"

#include <memory>
#include <vector>

namespace benchtrail {

enum class JsonType : std::uint8_t { Null, Boolean, Number, String, Array, Object };

/// Nodes lie in document order, each followed by all that it contains.
struct JsonNode
{
    std::string_view key;
    std::string_view text;
    double number = 0;
    std::uint32_t offset = 0;
    std::uint32_t descendants = 0;
    JsonType type = JsonType::Null;
};

/// A view of one value. Asking it for what it is not throws InputError with the file and the line.
class Json
{
public:
    class Iterator
    {
    public:
        Iterator(const JsonNode *node, const FileText *file) : m_node(node), m_file(file) {}
        Json operator*() const { return {m_node, m_file}; }
        void operator++() { m_node += m_node->descendants + 1; }
        bool operator!=(const Iterator &other) const { return m_node != other.m_node; }

    private:
        const JsonNode *m_node;
        const FileText *m_file;
    };

    struct Children
    {
        Iterator first;
        Iterator last;

        Iterator begin() const { return first; }
        Iterator end() const { return last; }
    };

    Json(const JsonNode *node, const FileText *file) : m_node(node), m_file(file) {}

    bool is(JsonType type) const { return m_node->type == type; }
    /// Its name in the object that holds it.
    std::string_view key() const { return m_node->key; }

    /// Where it starts in the file, and for a number how it is written there.
    std::size_t offset() const { return m_node->offset; }
    std::string_view spelling() const { return m_node->text; }
    /// Its text in the file, up to the next value. Empty in a document that is wrapped in a string.
    std::string_view source() const;

    Children items() const;
    Children members() const;
    std::vector<Json> toVector() const;
    /// Its first item or member, if it has any.
    std::optional<Json> first() const;

    /// Nothing if this is no object, or if the member is absent or null.
    std::optional<Json> find(std::string_view key) const;
    bool has(std::string_view key, JsonType type) const;
    Json at(std::string_view key) const;

    std::string_view text() const;
    /// Also from a string that spells one. It may be NaN or infinite.
    double number() const;
    Time time() const;

    /// Empty if the member is absent or is no string.
    std::string textOf(std::string_view key) const;
    /// The same for a label that may be written as a number, such as a revision.
    std::string labelOf(std::string_view key) const;
    std::optional<bool> flagOf(std::string_view key) const;

    std::string describe(std::string_view message) const;
    [[noreturn]] void fail(std::string_view cause) const;

private:
    Children children() const;
    [[noreturn]] void failToBe(std::string_view expected) const;

    const JsonNode *m_node;
    const FileText *m_file;
};

/// Parsed JSON, tolerant of what benchmark tools write: bare NaN and Infinity, control characters
/// in strings, log lines after the end, and a whole document wrapped in a string.
class JsonDocument
{
public:
    /// Lines are read as a list of the objects that each stand on one; other lines are passed over.
    enum class Layout { Whole, Lines };

    /// Parses from `start`. The file must outlive the document.
    JsonDocument(const FileText &file, std::size_t start, Layout layout = Layout::Whole);
    ~JsonDocument();

    Json root() const { return {m_nodes.data(), &m_file}; }

private:
    class Parser;

    const FileText &m_file;
    std::vector<JsonNode> m_nodes;
    /// After the nodes, which it fills from its construction on.
    std::unique_ptr<Parser> m_parser;
};

} // namespace benchtrail
