#pragma once

#include "model/results/Point.h"
#include "model/results/Series.h"
#include "model/store/sql/Database.h"

namespace benchtrail {

// Each measured commit has a slot, and the points of a series at `slotsInBlock` consecutive slots
// share a row. Slots never change when history is reordered, so a new commit rewrites one row.
// The columns hold, for each point in order and little-endian:
//
//   offsets   1 byte    its slot within the block, counted from 1
//   medians   a double
//   counts    4 bytes   4 times its number of samples, plus its status. Empty if all are 1 and ok
//   ranges    2 doubles its least and its greatest sample. Empty if no point's samples differ

struct SlottedPoint
{
    std::int64_t slot = 0;
    /// Its commit is not set.
    Point point;
};

/// Appends the points of a series in the blocks from one to another, in the order of their slots.
void readBlocks(Database &database, SeriesId series, std::int64_t firstBlock,
                std::int64_t lastBlock, std::vector<SlottedPoint> &points);

/// Whether the samples of any of them differ.
bool anyVaries(std::span<const SlottedPoint> points);

/// Replaces a block with these points, which are in the order of their slots and may be none.
void writeBlock(Database &database, SeriesId series, std::int64_t block,
                std::span<const SlottedPoint> points);

} // namespace benchtrail
