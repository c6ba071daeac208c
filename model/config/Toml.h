#pragma once

// Only the readers of TOML files include this header, since toml++ is slow to compile.

#include <toml++/toml.h>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace benchtrail {

toml::table parseToml(std::string_view text, const std::filesystem::path &file);

/// Typed access to a TOML table. Every error throws an InputError with the file and the line.
class TomlTable
{
public:
    /// Refuses any key that is not in `keys`, and names the nearest valid one. An empty list allows
    /// all keys.
    TomlTable(const toml::node &node, std::initializer_list<std::string_view> keys);

    const toml::table &table() const { return *m_table; }
    std::optional<std::string> text(std::string_view key) const;
    std::optional<bool> flag(std::string_view key) const;
    /// Reads "3%" as 0.03. A bare number is refused, since 3 and 0.03 are both common.
    std::optional<double> percentage(std::string_view key) const;
    /// A string as it is, or a number as text.
    std::optional<std::string> scalar(std::string_view key) const;
    std::vector<std::string> texts(std::string_view key) const;
    /// A table whose keys are the user's own, and whose values are texts.
    std::map<std::string, std::string> textsByKey(std::string_view key) const;
    std::vector<TomlTable> tables(std::string_view key,
                                  std::initializer_list<std::string_view> keys) const;

    /// "file:line".
    std::string place() const;
    [[noreturn]] void fail(std::string_view key, std::string_view problem) const;

private:
    const toml::table *m_table;
};

/// Converts toml++'s source positions to byte offsets. toml++ counts lines and columns from 1, and
/// columns in code points.
class TomlOffsets
{
public:
    /// The text must outlive this object.
    explicit TomlOffsets(std::string_view text);
    std::size_t of(toml::source_position position) const;

private:
    std::string_view m_text;
    std::vector<std::size_t> m_lineStarts;
};

} // namespace benchtrail
