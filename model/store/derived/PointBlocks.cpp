#include "model/store/derived/PointBlocks.h"

#include "model/store/sql/Schema.h"

#include <algorithm>
#include <cstring>

namespace benchtrail {
namespace {

constexpr std::uint32_t statusCount = 4;
constexpr std::uint32_t oneGoodSample = statusCount;

template <typename T>
void append(std::string &column, T value)
{
    const std::size_t end = column.size();
    column.resize(end + sizeof(T));
    std::memcpy(&column[end], &value, sizeof(T));
}

template <typename T>
T itemOf(Blob column, std::size_t index)
{
    T value{};
    std::memcpy(&value, &column.bytes[index * sizeof(T)], sizeof(T));
    return value;
}

std::uint32_t tallyOf(const Point &point)
{
    return static_cast<std::uint32_t>(point.sampleCount) * statusCount
           + static_cast<std::uint32_t>(point.status);
}

} // namespace

void readBlocks(Database &database, SeriesId series, std::int64_t firstBlock,
                std::int64_t lastBlock, std::vector<SlottedPoint> &points)
{
    Query query = database.query("SELECT block, offsets, medians, counts, ranges FROM point_blocks "
                                 "WHERE series_id = ? AND block BETWEEN ? AND ? ORDER BY block",
                                 series, firstBlock, lastBlock);
    while (query.next()) {
        std::int64_t block = 0;
        Blob offsets;
        Blob medians;
        Blob counts;
        Blob ranges;
        query.into(block, offsets, medians, counts, ranges);
        const std::size_t size = offsets.bytes.size();
        const bool hasCounts = !counts.bytes.empty();
        const bool hasRanges = !ranges.bytes.empty();
        if (medians.bytes.size() != size * sizeof(double)
            || (hasCounts && counts.bytes.size() != size * sizeof(std::uint32_t))
            || (hasRanges && ranges.bytes.size() != 2 * size * sizeof(double)))
            database.failAsDamaged("the points of a series are cut short");
        for (std::size_t i = 0; i < size; ++i) {
            const auto tally = hasCounts ? itemOf<std::uint32_t>(counts, i) : oneGoodSample;
            const auto median = itemOf<double>(medians, i);
            points.push_back(
                {block * slotsInBlock + itemOf<std::uint8_t>(offsets, i) - 1,
                 Point{.status = static_cast<Status>(tally % statusCount),
                       .value = median,
                       .minimum = hasRanges ? itemOf<double>(ranges, 2 * i) : median,
                       .maximum = hasRanges ? itemOf<double>(ranges, 2 * i + 1) : median,
                       .sampleCount = tally / statusCount}});
        }
    }
}

bool anyVaries(std::span<const SlottedPoint> points)
{
    return std::ranges::any_of(
        points, [](const SlottedPoint &one) { return one.point.minimum != one.point.maximum; });
}

void writeBlock(Database &database, SeriesId series, std::int64_t block,
                std::span<const SlottedPoint> points)
{
    if (points.empty()) {
        database.execute("DELETE FROM point_blocks WHERE series_id = ? AND block = ?", series,
                         block);
        return;
    }
    const bool hasRanges = anyVaries(points);
    const bool hasCounts = std::ranges::any_of(
        points, [](const SlottedPoint &one) { return tallyOf(one.point) != oneGoodSample; });
    std::string offsets;
    std::string medians;
    std::string counts;
    std::string ranges;
    medians.reserve(points.size() * sizeof(double));
    for (const auto &[slot, point] : points) {
        offsets += static_cast<char>(slot % slotsInBlock + 1);
        append(medians, point.value);
        if (hasCounts)
            append(counts, tallyOf(point));
        if (hasRanges) {
            append(ranges, point.minimum);
            append(ranges, point.maximum);
        }
    }
    database.execute(R"sql(
        INSERT OR FAIL INTO point_blocks VALUES (?, ?, ?3, ?4, ?5, ?6) ON CONFLICT DO
        UPDATE SET (offsets, medians, counts, ranges) = (?3, ?4, ?5, ?6))sql",
                     series, block, Blob{offsets}, Blob{medians}, Blob{counts}, Blob{ranges});
}

} // namespace benchtrail
