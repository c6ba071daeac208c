#include "collectors/hip/Reference.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace benchtrail::hip {

Row rowOf(Address input, int row, int columns)
{
    Row values(static_cast<std::size_t>(columns));
    for (int index = row * columns; double &value : values)
        value = inputAt(input, index++);
    return values;
}

Row multiplied(const Row &row, Address matrix, int columns, double scale, bool isTransposed)
{
    const auto depth = static_cast<int>(row.size());
    Row product(static_cast<std::size_t>(columns));
    for (int column = 0; double &sum : product) {
        for (int i = 0; const double factor : row) {
            sum += scale * factor
                   * inputAt(matrix, isTransposed ? column * depth + i : i * columns + column);
            ++i;
        }
        ++column;
    }
    return product;
}

Row softmaxOf(Row row)
{
    const double largest = *std::ranges::max_element(row);
    double sum = 0;
    for (double &value : row) {
        value = std::exp(value - largest);
        sum += value;
    }
    for (double &value : row)
        value /= sum;
    return row;
}

Row normalised(Row row, Address gain, Address bias)
{
    const auto count = static_cast<double>(row.size());
    const double mean = std::accumulate(row.begin(), row.end(), 0.0) / count;
    double variance = 0;
    for (const double value : row)
        variance += (value - mean) * (value - mean) / count;
    for (int i = 0; double &value : row) {
        value = (value - mean) / std::sqrt(variance + 1e-5) * inputAt(gain, i) + inputAt(bias, i);
        ++i;
    }
    return row;
}

Row biased(Row row, Address bias, double least)
{
    for (int i = 0; double &value : row)
        value = std::max(value + inputAt(bias, i++), least);
    return row;
}

Row plus(Row row, const Row &other, double scale)
{
    for (std::size_t i = 0; i < row.size(); ++i)
        row[i] += scale * other[i];
    return row;
}

} // namespace benchtrail::hip
