#pragma once

#include <string_view>

namespace benchtrail {

// These limits are well above real use. Input that exceeds one is refused before it can exhaust the
// machine.
namespace limits {
inline constexpr std::size_t fileBytes = 256UL << 20U;
/// `jsonValues` is for one JSON file, and `cellsInRow` for one row of a table.
inline constexpr std::size_t jsonValues = 6'000'000;
inline constexpr int jsonDepth = 200;
inline constexpr std::size_t cellsInRow = 100'000;
/// Limits both the parts of one dotted TOML key and the nesting of lists and tables.
inline constexpr int tomlDepth = 32;
/// Results in one file.
inline constexpr std::size_t results = 2'000'000;
inline constexpr std::size_t nameBytes = 64UL << 10U;
inline constexpr std::size_t series = 1'000'000;
/// Archives within archives.
inline constexpr int archiveDepth = 3;
/// An archive may expand to this many times its own size, or to `fileBytes` if that is more.
inline constexpr std::size_t archiveExpansion = 200;
} // namespace limits

/// Each of these throws an InputError that names the file if the limit is exceeded.
void checkFileSize(std::string_view name, std::size_t bytes);
void checkResultCount(std::string_view file, std::size_t count);
void checkSeriesCount(std::string_view file, std::size_t count);

} // namespace benchtrail
