#pragma once

#include "importers/RunReader.h"

#include <functional>
#include <string_view>

namespace benchtrail {

/// Whether the name ends as that of a zip or tar archive, or of a compressed file, does.
bool isNamedLikeArchive(std::string_view name);
/// Judges by the first 512 bytes.
bool isArchive(std::string_view bytes);

/// Gives each file in it, through archives within it. A compressed file is its own one member.
/// Nothing is written to disk. Throws InputError for a damaged one, or one past the limits.
void forEachMember(const InputFile &archive, const std::function<void(InputFile)> &receive);

} // namespace benchtrail
