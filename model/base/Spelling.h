#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace benchtrail {

/// How many letters must be added, removed, replaced or swapped for the glob to match the name.
std::size_t editDistance(std::string_view glob, std::string_view name);

/// The known name that is nearest to a mistyped name or glob, or null if none is near.
const std::string *nearestName(std::string_view typed, std::span<const std::string> known);

/// Returns " Did you mean X?" with the nearest name, or an empty string if none is near.
std::string didYouMean(std::string_view typed, std::span<const std::string> known);

} // namespace benchtrail
