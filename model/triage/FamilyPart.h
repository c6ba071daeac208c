#pragma once

#include "model/results/Family.h"

#include <span>
#include <string>

namespace benchtrail {

/// Describes which members of a family changed, such as "N ≥ 4096, bf16". `hit` are the members
/// that changed and `spared` those that did not. Returns an empty string if no such conditions
/// separate the first from nearly all of the second.
std::string partOfFamily(std::span<const Family> hit, std::span<const Family> spared);

} // namespace benchtrail
