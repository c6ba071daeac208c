#pragma once

#include <filesystem>
#include <string_view>

namespace benchtrail {

/// Throws InputError, with the file and the line, for keys or values that are nested too deep.
/// toml++ recurses once for each part of a key, and would overflow the stack.
void checkTomlDepth(std::string_view text, const std::filesystem::path &file);

} // namespace benchtrail
