#pragma once

#include <cstddef>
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

std::string_view trimmed(std::string_view text);
std::string lowerCase(std::string_view text);
bool contains(std::string_view text, std::string_view part);
std::string_view firstLine(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string joined(const std::vector<std::string> &parts, std::string_view separator);

/// The words of a name in lower case: "peakMem_bytes" is peak, mem and bytes.
std::vector<std::string> wordsOf(std::string_view name);
/// Only its letters and digits, in lower case, so that "Batch size" and batch_size are one.
std::string keyOf(std::string_view title);
/// Sorts digits as numbers, so that N=16 comes before N=128.
bool isNaturallyBefore(const std::string &one, const std::string &other);

/// The number that the whole text spells, which may be NaN or infinite.
std::optional<double> parseNumber(std::string_view text);

/// `*` matches anything, `/` included, and `?` one byte. Brackets are common in names and literal.
bool matchesGlob(std::string_view glob, std::string_view text);

/// "1 run", "1,200 runs"; `plural` is for nouns that do not just take an s.
std::string counted(std::size_t count, std::string_view noun, std::string_view plural = {});
std::string withThousands(long long number);

std::size_t codePointCount(std::string_view text);
std::size_t offsetOfCodePoint(std::string_view text, std::size_t index);

/// Cuts the middle out, since long benchmark names differ at either end.
std::string elided(std::string_view text, std::size_t maxCodePoints);

/// Control characters become spaces, so that imported text cannot break a line or drive a terminal.
std::string printable(std::string_view text);

/// In quotes, with escapes.
std::string jsonString(std::string_view text);

/// The text as one word of a POSIX shell command.
std::string shellQuoted(std::string_view text);

} // namespace benchtrail
