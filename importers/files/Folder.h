#pragma once

#include "importers/RunReader.h"

#include <filesystem>

namespace benchtrail {

/// The files below a folder, in natural order (run-2 before run-10). Hidden ones are left out.
std::vector<std::filesystem::path> listFiles(const std::filesystem::path &folder,
                                             Warnings &warnings);

/// Reads a file found below `folder`, or with an empty folder one named directly; "-" is standard
/// input.
InputFile loadInputFile(const std::filesystem::path &file,
                        const std::filesystem::path &folder = {});

} // namespace benchtrail
