#pragma once

#include "importers/RunReader.h"

#include <filesystem>

namespace benchtrail {

/// Lists the files below a folder in natural order (run-2 before run-10), without hidden files.
std::vector<std::filesystem::path> listFiles(const std::filesystem::path &folder,
                                             Warnings &warnings);

/// Reads a file that was found below `folder`. Leave `folder` empty for a file that the user named
/// directly. "-" is standard input.
InputFile loadInputFile(const std::filesystem::path &file,
                        const std::filesystem::path &folder = {});

} // namespace benchtrail
