#pragma once

#include <cstdint>

namespace benchtrail {

enum class StatedSeriesId : std::int64_t {};
enum class SeriesListId : std::int64_t {};
enum class TagSetId : std::int64_t {};

} // namespace benchtrail
