#pragma once

#include <string_view>

namespace benchtrail {

// Well above real use. Past them, input is refused before it can exhaust the machine.
namespace limits {
inline constexpr std::size_t fileBytes = 256UL << 20U;
/// Values in one JSON file, and cells in one row of a table.
inline constexpr std::size_t jsonValues = 6'000'000;
inline constexpr int jsonDepth = 200;
inline constexpr std::size_t cellsInRow = 100'000;
/// The parts of one TOML key, and lists or tables within one another.
inline constexpr int tomlDepth = 32;
/// Results in one file.
inline constexpr std::size_t results = 2'000'000;
inline constexpr std::size_t nameBytes = 64UL << 10U;
inline constexpr std::size_t series = 1'000'000;
/// Archives within archives.
inline constexpr int archiveDepth = 3;
/// An archive may expand to this many times its size, and to `fileBytes` in any case.
inline constexpr std::size_t archiveExpansion = 200;
} // namespace limits

/// Throws InputError for a size past the limit.
void checkFileSize(std::string_view name, std::size_t bytes);
void checkResultCount(std::string_view file, std::size_t count);
void checkSeriesCount(std::string_view file, std::size_t count);

} // namespace benchtrail
