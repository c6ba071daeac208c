#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace benchtrail {

// These helpers know ASCII only, so that no result depends on the locale.
constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

constexpr bool isLetter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

inline bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words)
{
    return std::ranges::find(words, word) != words.end();
}

std::string_view trimmed(std::string_view text);
std::string lowerCase(std::string_view text);
bool contains(std::string_view text, std::string_view part);
std::string_view firstLine(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string joined(const std::vector<std::string> &parts, std::string_view separator);

/// Splits a name into lower-case words: "peakMem_bytes" gives peak, mem and bytes.
std::vector<std::string> wordsOf(std::string_view name);
/// Keeps only the letters and digits, in lower case, so that "Batch size" equals batch_size.
std::string keyOf(std::string_view title);
/// Sorts digits as numbers, so that N=16 comes before N=128.
bool isNaturallyBefore(const std::string &one, const std::string &other);

/// Parses the whole text, apart from surrounding blanks, as a number. It may be NaN or infinite.
std::optional<double> parseNumber(std::string_view text);

/// `*` matches anything, including `/`, and `?` matches one byte. Brackets have no special meaning,
/// since they are common in benchmark names.
bool matchesGlob(std::string_view glob, std::string_view text);

/// "1 run", "1,200 runs"; `plural` is for nouns that do not just take an s.
std::string counted(std::size_t count, std::string_view noun, std::string_view plural = {});
std::string withThousands(long long number);

std::size_t codePointCount(std::string_view text);
std::size_t offsetOfCodePoint(std::string_view text, std::size_t index);

/// Shortens a text by replacing its middle with "…", since long benchmark names differ at either
/// end.
std::string elided(std::string_view text, std::size_t maxCodePoints);

/// Control characters become spaces, so that imported text cannot break a line or drive a terminal.
std::string printable(std::string_view text);

/// Returns the text as a JSON string, with quotes and escapes.
std::string jsonString(std::string_view text);

/// Quotes the text, if needed, so that a POSIX shell reads it as one word.
std::string shellQuoted(std::string_view text);

} // namespace benchtrail
