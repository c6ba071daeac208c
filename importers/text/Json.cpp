#include "importers/text/Json.h"

#include "model/base/Text.h"

#include <fmt/format.h>

namespace benchtrail {

Json::Children Json::children() const
{
    return {{m_node + 1, m_file}, {m_node + 1 + m_node->descendants, m_file}};
}

Json::Children Json::items() const
{
    if (!is(JsonType::Array))
        failToBe("a list");
    return children();
}

Json::Children Json::members() const
{
    if (!is(JsonType::Object))
        failToBe("an object");
    return children();
}

std::vector<Json> Json::toVector() const
{
    std::vector<Json> all;
    for (const Json item : items())
        all.push_back(item);
    return all;
}

std::vector<Json> Json::itemsOrSelf() const
{
    return is(JsonType::Array) ? toVector() : std::vector{*this};
}

std::optional<Json> Json::first() const
{
    return m_node->descendants > 0 ? std::optional(Json(m_node + 1, m_file)) : std::nullopt;
}

std::string_view Json::source() const
{
    const JsonNode &next = m_node[m_node->descendants + 1];
    return std::string_view(m_file->text).substr(m_node->offset, next.offset - m_node->offset);
}

std::string Json::labelOf(std::string_view key) const
{
    const std::optional<Json> member = find(key);
    return std::string(member ? trimmed(member->spelling()) : "");
}

std::optional<Json> Json::find(std::string_view key) const
{
    if (!is(JsonType::Object))
        return std::nullopt;
    for (const Json member : children()) {
        // Comparing the first letter avoids most full comparisons between keys of the same length.
        const std::string_view name = member.key();
        if (name.size() == key.size() && (key.empty() || name[0] == key[0]) && name == key
            && !member.is(JsonType::Null))
            return member;
    }
    return std::nullopt;
}

bool Json::has(std::string_view key, JsonType type) const
{
    const std::optional<Json> member = find(key);
    return member && member->is(type);
}

Json Json::at(std::string_view key) const
{
    const std::optional<Json> member = find(key);
    if (!member)
        fail(fmt::format("this entry has no \"{}\"", key));
    return *member;
}

std::string_view Json::text() const
{
    if (!is(JsonType::String))
        failToBe("text");
    return m_node->text;
}

double Json::number() const
{
    if (is(JsonType::Number))
        return m_node->number;
    const std::optional<double> spelled = parseNumber(m_node->text);
    if (!spelled)
        failToBe("a number");
    return *spelled;
}

Time Json::time() const
{
    const std::optional<Time> time = parseTime(m_node->text);
    if (!time)
        failToBe("a date such as 2025-01-31T12:00:00Z");
    return *time;
}

std::string Json::textOf(std::string_view key) const
{
    const std::optional<Json> member = find(key);
    return member && member->is(JsonType::String) ? std::string(member->text()) : std::string();
}

std::optional<bool> Json::flagOf(std::string_view key) const
{
    const std::optional<Json> member = find(key);
    if (!member)
        return std::nullopt;
    const std::string word = lowerCase(member->m_node->text);
    if (word != "true" && word != "false" && word != "1" && word != "0")
        member->failToBe("true or false");
    return word == "true" || word == "1";
}

std::string Json::describe(std::string_view message) const
{
    return m_file->describe(m_node->offset, message);
}

void Json::fail(std::string_view cause) const
{
    m_file->fail(m_node->offset, cause);
}

void Json::failToBe(std::string_view expected) const
{
    const std::string subject = key().empty() ? "this value" : fmt::format("\"{}\"", key());
    const std::string found =
        m_node->text.empty() ? "" : fmt::format(", not \"{}\"", elided(m_node->text, 40));
    fail(fmt::format("{} must be {}{}", subject, expected, found));
}

} // namespace benchtrail
