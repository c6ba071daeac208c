#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace benchtrail {

/// Replaces the config's text with what `edit` makes of it, and creates the file if it is missing.
/// The folder is locked meanwhile, so that concurrent edits are not lost.
void editConfigFile(const std::filesystem::path &file,
                    const std::function<std::string(const std::string &)> &edit);

} // namespace benchtrail
