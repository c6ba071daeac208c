#pragma once

#include <cstdint>

namespace benchtrail {

/// Where a commit meets the first-parent chain of the source.
struct Fork
{
    std::int64_t index = 0;
    bool isOnChain = false;
};

} // namespace benchtrail
