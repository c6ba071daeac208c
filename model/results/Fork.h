#pragma once

#include <cstdint>

namespace benchtrail {

/// Where a commit meets the first-parent chain of the source repository: at the commit itself if
/// `isOnChain`, and otherwise at its merge base.
struct Fork
{
    std::int64_t index = 0;
    bool isOnChain = false;
};

} // namespace benchtrail
