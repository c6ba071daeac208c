#pragma once

#include "collectors/hip/Plan.h"

namespace benchtrail::hip {

// What the kernels compute, a row at a time and in double precision.

Row rowOf(Address input, int row, int columns);
/// scale * row * matrix, where the matrix is an input. A transposed one is stored column by column.
Row multiplied(const Row &row, Address matrix, int columns, double scale,
               bool isTransposed = false);
Row softmaxOf(Row row);
Row normalised(Row row, Address gain, Address bias);
Row biased(Row row, Address bias, double least);
Row plus(Row row, const Row &other, double scale = 1);

} // namespace benchtrail::hip
