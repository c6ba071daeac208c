#pragma once

#include "importers/text/FileText.h"
#include "model/base/Time.h"

#include <memory>
#include <vector>

namespace benchtrail {

enum class JsonType : std::uint8_t { Null, Boolean, Number, String, Array, Object };

/// One parsed value. Nodes are stored in document order, each followed by all its descendants.
struct JsonNode
{
    std::string_view key;
    std::string_view text;
    double number = 0;
    std::uint32_t offset = 0;
    std::uint32_t descendants = 0;
    JsonType type = JsonType::Null;
};

/// A view of one JSON value. Reading it as the wrong type throws InputError with the file and the
/// line.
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
    /// The value's key in its parent object.
    std::string_view key() const { return m_node->key; }

    /// The value's byte offset in the file.
    std::size_t offset() const { return m_node->offset; }
    /// The contents of a string, or a number, boolean or null as the file writes it.
    std::string_view spelling() const { return m_node->text; }
    /// The file's text from this value up to the next. Empty if the whole document is wrapped in a
    /// string.
    std::string_view source() const;

    Children items() const;
    Children members() const;
    std::vector<Json> toVector() const;
    /// Returns the items if this is a list, and otherwise this value alone.
    std::vector<Json> itemsOrSelf() const;
    /// Returns the first item or member, if there is one.
    std::optional<Json> first() const;

    /// Returns nothing if this is not an object, or if the member is absent or null.
    std::optional<Json> find(std::string_view key) const;
    bool has(std::string_view key, JsonType type) const;
    Json at(std::string_view key) const;

    std::string_view text() const;
    /// Also accepts a string that contains a number. The result may be NaN or infinite.
    double number() const;
    Time time() const;

    /// Returns a string member, or an empty string if the member is absent or has another type.
    std::string textOf(std::string_view key) const;
    /// Like textOf(), but also accepts a number, since a label such as a revision may be written as
    /// one.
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
    /// `Lines` reads JSON Lines: the objects, one a line, form a list, and other lines are skipped.
    enum class Layout { Whole, Lines };

    /// Parses from `start`. The file must outlive the document.
    JsonDocument(const FileText &file, std::size_t start, Layout layout = Layout::Whole);
    ~JsonDocument();

    Json root() const { return {m_nodes.data(), &m_file}; }

private:
    class Parser;

    const FileText &m_file;
    std::vector<JsonNode> m_nodes;
    /// Declared after m_nodes, because the parser uses them from its constructor on.
    std::unique_ptr<Parser> m_parser;
};

} // namespace benchtrail
