#pragma once

#include <optional>
#include <ostream>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace benchtrail {

/// Streams one JSON object without building it in memory, since an export can hold millions of
/// points. Each entry of a list gets its own line.
class JsonWriter
{
public:
    /// Opens the object and writes its schema number.
    explicit JsonWriter(std::ostream &out);
    void finish();

    template <typename T>
    void field(std::string_view key, const T &content)
    {
        name(key);
        value(content);
    }

    /// Writes a list of numbers on one line.
    void numbers(std::string_view key, std::span<const double> values);

    /// Writes a list of strings, one per line.
    void texts(std::string_view key, std::span<const std::string> values);

    /// Writes a list. `writeEntries` must call entry() for each element.
    template <typename Function>
    void list(std::string_view key, const Function &writeEntries)
    {
        name(key);
        enclose('[', ']', writeEntries);
    }

    template <typename Function>
    void object(std::string_view key, const Function &writeFields)
    {
        name(key);
        enclose('{', '}', writeFields);
    }

    /// Writes one element of a list: a plain value, or an object whose fields the function
    /// `content` writes.
    template <typename T>
    void entry(const T &content)
    {
        separate("\n  ");
        if constexpr (std::is_invocable_v<T>)
            enclose('{', '}', content);
        else
            value(content);
    }

private:
    template <typename T>
    void value(const T &content)
    {
        if constexpr (requires { content.has_value(); })
            content ? value(*content) : raw("null");
        else if constexpr (std::is_same_v<T, bool>)
            raw(content ? "true" : "false");
        else if constexpr (std::is_arithmetic_v<T>)
            number(static_cast<double>(content));
        else
            text(content);
    }

    template <typename Function>
    void enclose(char opening, char closing, const Function &write)
    {
        m_out << opening;
        m_isFirst = true;
        write();
        m_out << closing;
        m_isFirst = false;
    }

    void separate(std::string_view space);
    void name(std::string_view key);
    void raw(std::string_view json);
    void number(double content);
    void text(std::string_view content);

    std::ostream &m_out;
    bool m_isFirst = true;
};

/// For a field that is null, not "", when its text is empty. The result views `text`.
inline std::optional<std::string_view> nullIfEmpty(std::string_view text)
{
    return text.empty() ? std::nullopt : std::optional(text);
}

} // namespace benchtrail
