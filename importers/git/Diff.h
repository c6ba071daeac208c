#pragma once

#include <string>
#include <string_view>

namespace benchtrail {

/// Returns the difference as `git diff` would print it, with one line of context.
std::string unifiedDiff(const std::string &path, std::string_view before, std::string_view after);

} // namespace benchtrail
