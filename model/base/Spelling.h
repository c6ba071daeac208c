#pragma once

#include <span>
#include <string>
#include <string_view>

namespace benchtrail {

/// The known name that is nearest to a mistyped name or glob, or null if none is near.
const std::string *nearestName(std::string_view typed, std::span<const std::string> known);

/// " Did you mean X?" with that name, or nothing.
std::string didYouMean(std::string_view typed, std::span<const std::string> known);

} // namespace benchtrail
