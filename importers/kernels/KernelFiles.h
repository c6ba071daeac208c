#pragma once

#include "model/base/Warnings.h"
#include "model/results/Kernel.h"

#include <filesystem>

namespace benchtrail {

// The readers below throw InputError, with the file and the position, if a file is damaged.

/// Returns nothing if the bytes are neither a binary with GPU code nor a profile.
std::optional<KernelSet> readKernels(std::string_view bytes, const std::string &name,
                                     Warnings &warnings);

/// Like readKernels(), for a file. The call counts of an IREE module come from the file
/// `statistics` or, if that is empty, from a statistics file beside the module.
std::optional<KernelSet> readKernelFile(const std::filesystem::path &file, Warnings &warnings,
                                        const std::filesystem::path &statistics = {});

/// Reads a file, or all the files of a folder together. Throws InputError if it finds no binary or
/// profile, and warns if what it finds has no kernels.
KernelSet readKernelPath(const std::filesystem::path &path, Warnings &warnings);

/// Whether the path is a file that starts like a binary that may hold GPU code.
bool isBinaryFile(const std::filesystem::path &file);

} // namespace benchtrail
