#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstring>

namespace benchtrail {
namespace {

bool startsCodePoint(char byte)
{
    return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    const auto isBlank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string lowerCase(std::string_view text)
{
    std::string lower(text);
    for (char &c : lower) {
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

bool contains(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

std::string_view firstLine(std::string_view text)
{
    return text.substr(0, text.find_first_of("\r\n"));
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    for (auto end = text.find(separator); end != std::string_view::npos;
         end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string joined(const std::vector<std::string> &parts, std::string_view separator)
{
    std::string text;
    for (const std::string &part : parts) {
        if (&part != &parts.front())
            text += separator;
        text += part;
    }
    return text;
}

std::optional<double> parseNumber(std::string_view text)
{
    text = trimmed(text);
    if (text.starts_with('+'))
        text.remove_prefix(1);
    double number = 0;
    const char *end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    if (error != std::errc() || stop != end)
        return std::nullopt;
    return number;
}

bool matchesGlob(std::string_view glob, std::string_view text)
{
    std::size_t g = 0;
    std::size_t t = 0;
    std::size_t star = std::string_view::npos;
    std::size_t starEnd = 0;
    while (t < text.size()) {
        if (g < glob.size() && glob[g] == '*') {
            star = g++;
            starEnd = t;
        } else if (g < glob.size() && (glob[g] == '?' || glob[g] == text[t])) {
            ++g;
            ++t;
        } else if (star != std::string_view::npos) {
            g = star + 1;
            t = ++starEnd;
        } else {
            return false;
        }
    }
    return glob.find_first_not_of('*', g) == std::string_view::npos;
}

std::string counted(std::size_t count, std::string_view noun, std::string_view plural)
{
    const std::string number = withThousands(static_cast<long long>(count));
    if (count == 1)
        return fmt::format("{} {}", number, noun);
    return plural.empty() ? fmt::format("{} {}s", number, noun)
                          : fmt::format("{} {}", number, plural);
}

std::string withThousands(long long number)
{
    std::string digits = std::to_string(number);
    const std::size_t sign = number < 0 ? 1 : 0;
    for (std::size_t end = digits.size(); end > sign + 3; end -= 3)
        digits.insert(end - 3, 1, ',');
    return digits;
}

std::size_t codePointCount(std::string_view text)
{
    return static_cast<std::size_t>(std::ranges::count_if(text, startsCodePoint));
}

std::size_t offsetOfCodePoint(std::string_view text, std::size_t index)
{
    for (std::size_t offset = 0; offset < text.size(); ++offset) {
        if (startsCodePoint(text[offset]) && index-- == 0)
            return offset;
    }
    return text.size();
}

std::string elided(std::string_view text, std::size_t maxCodePoints)
{
    const std::size_t length = codePointCount(text);
    if (length <= maxCodePoints)
        return std::string(text);
    const std::size_t head = maxCodePoints / 2;
    const std::size_t tail = maxCodePoints - head - 1;
    return fmt::format("{}…{}", text.substr(0, offsetOfCodePoint(text, head)),
                       text.substr(offsetOfCodePoint(text, length - tail)));
}

std::string printable(std::string_view text)
{
    std::string safe(text);
    std::ranges::replace_if(
        safe, [](unsigned char c) { return c < 0x20 || c == 0x7F; }, ' ');
    return safe;
}

std::string jsonString(std::string_view text)
{
    std::string json = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\')
            json += '\\';
        if (static_cast<unsigned char>(c) < 0x20 || c == 0x7F)
            json += fmt::format("\\u{:04x}", static_cast<int>(c));
        else
            json += c;
    }
    return json + '"';
}

std::string shellQuoted(std::string_view text)
{
    const auto isPlain = [](char c) {
        return isLetter(c) || isDigit(c) || contains("_-./:=+,%", {&c, 1});
    };
    if (!text.empty() && std::ranges::all_of(text, isPlain))
        return std::string(text);
    std::string quoted = "'";
    for (const char c : text)
        quoted += c == '\'' ? std::string_view("'\\''") : std::string_view(&c, 1);
    return quoted + "'";
}

std::vector<std::string> wordsOf(std::string_view name)
{
    std::vector<std::string> words;
    char previous = ' ';
    for (const char c : name) {
        const bool startsHump = c >= 'A' && c <= 'Z' && previous >= 'a' && previous <= 'z';
        if (isLetter(c) || isDigit(c)) {
            if (startsHump || !(isLetter(previous) || isDigit(previous)))
                words.emplace_back();
            words.back() += lowerCase({&c, 1});
        }
        previous = c;
    }
    return words;
}

std::string keyOf(std::string_view title)
{
    std::string key = lowerCase(title);
    std::erase_if(key, [](char c) { return !isLetter(c) && !isDigit(c); });
    return key;
}

bool isNaturallyBefore(const std::string &one, const std::string &other)
{
    // Names share long prefixes. Skip the common prefix, but not a number in which it ends.
    auto start = static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
    while (start > 0 && isDigit(one[start - 1]))
        --start;
    const int order = strverscmp(one.c_str() + start, other.c_str() + start);
    return order != 0 ? order < 0 : one < other;
}

} // namespace benchtrail
