
#include "model/Limits.h"

#include "model/Error.h"

#include <fmt/format.h>

namespace benchtrail {

void checkFileSize(std::string_view name, std::size_t bytes)
{
    if (bytes > limits::fileBytes)
        throw InputError(
            fmt::format("{}: it is larger than {} MiB, the limit for one file. Split it.", name,
                        limits::fileBytes >> 20U));
}

} // namespace benchtrail
