#pragma once

#include <filesystem>
#include <string_view>

namespace benchtrail {

/// Throws InputError, with the file and the line, if keys or values are nested too deeply. toml++
/// recurses once for each part of a key, and would otherwise overflow the stack.
void checkTomlDepth(std::string_view text, const std::filesystem::path &file);

} // namespace benchtrail
