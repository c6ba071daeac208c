#pragma once

#include "importers/RunReader.h"

#include <functional>
#include <string_view>

namespace benchtrail {

/// Whether the name has the extension of a zip or tar archive, or of a compressed file.
bool isNamedLikeArchive(std::string_view name);
/// Whether the content is an archive or a compressed file. The first 512 bytes are enough.
bool isArchive(std::string_view bytes);

/// Calls `receive` for each file in the archive, including those in nested archives. A compressed
/// file counts as an archive with one member. Nothing is written to disk. Throws InputError if the
/// archive is damaged or exceeds the limits.
void forEachMember(const InputFile &archive, const std::function<void(InputFile)> &receive);

} // namespace benchtrail
