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
    /// `point.commit` is not set, since the slot identifies the commit.
    Point point;
};

/// Appends to `points` the series' points from `firstBlock` to `lastBlock` inclusive, in slot
/// order.
void readBlocks(Database &database, SeriesId series, std::int64_t firstBlock,
                std::int64_t lastBlock, std::vector<SlottedPoint> &points);

/// Whether any of the points has samples that differ from one another.
bool anyVaries(std::span<const SlottedPoint> points);

/// Replaces a block with these points, which must be in slot order. With no points, the block is
/// deleted.
void writeBlock(Database &database, SeriesId series, std::int64_t block,
                std::span<const SlottedPoint> points);

} // namespace benchtrail
