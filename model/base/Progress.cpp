#include "model/base/Progress.h"

#include <fmt/format.h>

namespace benchtrail {

std::string describeProgress(std::string_view phase, std::size_t done, std::size_t total)
{
    if (total > 0)
        return fmt::format("{}: {} of {}", phase, done, total);
    return done > 0 ? fmt::format("{}: {}", phase, done) : fmt::format("{}…", phase);
}

} // namespace benchtrail
