#include "model/base/Limits.h"

#include "model/base/Error.h"
#include "model/base/Text.h"

#include <fmt/format.h>

namespace benchtrail {

void checkResultCount(std::string_view file, std::size_t count)
{
    if (count > limits::results)
        throw InputError(fmt::format("{}: it holds more than {}, the limit for one file. Split it.",
                                     file, counted(limits::results, "result")));
}

void checkSeriesCount(std::string_view file, std::size_t count)
{
    if (count > limits::series)
        throw InputError(fmt::format("{}: it holds more than {}, the limit for a database.", file,
                                     counted(limits::series, "series", "series")));
}

void checkFileSize(std::string_view name, std::size_t bytes)
{
    if (bytes > limits::fileBytes)
        throw InputError(
            fmt::format("{}: it is larger than {} MiB, the limit for one file. Split it.", name,
                        limits::fileBytes >> 20U));
}

} // namespace benchtrail
