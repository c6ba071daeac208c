#include "model/config/Toml.h"

#include "model/base/Error.h"
#include "model/base/Spelling.h"
#include "model/base/Text.h"
#include "model/config/TomlDepth.h"
#include "model/results/Units.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {
namespace {

std::string placeOf(const toml::source_region &region)
{
    return fmt::format("{}:{}", region.path ? *region.path : "", region.begin.line);
}

[[noreturn]] void failAt(const toml::source_region &place, std::string_view problem)
{
    throw InputError(fmt::format("{}: {}", placeOf(place), problem));
}

} // namespace

toml::table parseToml(std::string_view text, const std::filesystem::path &file)
{
    checkTomlDepth(text, file);
    try {
        return toml::parse(text, file.string());
    } catch (const toml::parse_error &error) {
        failAt(error.source(), error.description());
    }
}

TomlTable::TomlTable(const toml::node &node, std::initializer_list<std::string_view> keys)
    : m_table(node.as_table())
{
    if (!m_table)
        failAt(node.source(), "expected a table");
    for (const auto &entry : *m_table) {
        const std::string_view key = entry.first.str();
        if (keys.size() == 0 || isOneOf(key, keys))
            continue;
        const std::string_view nearest = *std::ranges::min_element(
            keys, {}, [&](std::string_view known) { return editDistance(lowerCase(key), known); });
        fail(key, fmt::format("is not a known key; the nearest is \"{}\"", nearest));
    }
}

std::optional<std::string> TomlTable::text(std::string_view key) const
{
    const toml::node *node = m_table->get(key);
    if (node && !node->is_string())
        fail(key, "must be text in quotes");
    return node ? node->value<std::string>() : std::nullopt;
}

std::optional<bool> TomlTable::flag(std::string_view key) const
{
    const toml::node *node = m_table->get(key);
    if (node && !node->is_boolean())
        fail(key, "must be true or false");
    return node ? node->value<bool>() : std::nullopt;
}

std::optional<double> TomlTable::percentage(std::string_view key) const
{
    const std::optional<std::string> written = scalar(key);
    if (!written)
        return std::nullopt;
    const std::optional<double> fraction = parsePercentage(*written);
    if (!fraction)
        fail(key, "must be a percentage in quotes, such as \"3%\"");
    return fraction;
}

std::optional<std::string> TomlTable::scalar(std::string_view key) const
{
    const toml::node *node = m_table->get(key);
    if (node && node->is_number())
        return fmt::format("{}", node->value_or(0.0));
    return text(key);
}

std::vector<std::string> TomlTable::texts(std::string_view key) const
{
    std::vector<std::string> found;
    const toml::node *node = m_table->get(key);
    if (!node)
        return found;
    if (!node->is_array())
        return {text(key).value()};
    for (const toml::node &element : *node->as_array()) {
        if (!element.is_string())
            fail(key, "must be a list of strings in quotes");
        found.push_back(element.value_or(std::string()));
    }
    return found;
}

std::map<std::string, std::string> TomlTable::textsByKey(std::string_view key) const
{
    std::map<std::string, std::string> found;
    if (const toml::node *node = m_table->get(key)) {
        const TomlTable inner(*node, {});
        for (const auto &entry : inner.table())
            found.emplace(entry.first.str(), inner.text(entry.first.str()).value());
    }
    return found;
}

std::vector<TomlTable> TomlTable::tables(std::string_view key,
                                         std::initializer_list<std::string_view> keys) const
{
    std::vector<TomlTable> found;
    const toml::node *node = m_table->get(key);
    if (!node)
        return found;
    if (!node->is_array())
        fail(key, fmt::format("must be a list of tables, each headed [[{}]]", key));
    for (const toml::node &element : *node->as_array())
        found.emplace_back(element, keys);
    return found;
}

std::string TomlTable::place() const
{
    return placeOf(m_table->source());
}

void TomlTable::fail(std::string_view key, std::string_view problem) const
{
    const toml::node *node = m_table->get(key);
    failAt((node ? node : m_table)->source(), fmt::format("\"{}\" {}", elided(key, 200), problem));
}

TomlOffsets::TomlOffsets(std::string_view text) : m_text(text)
{
    for (const std::string_view line : split(text, '\n'))
        m_lineStarts.push_back(static_cast<std::size_t>(line.data() - text.data()));
}

std::size_t TomlOffsets::of(toml::source_position position) const
{
    const std::size_t start = m_lineStarts.at(position.line - 1);
    return start + offsetOfCodePoint(m_text.substr(start), position.column - 1);
}

} // namespace benchtrail
