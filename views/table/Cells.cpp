#include "views/table/Cells.h"

#include "model/results/Numbers.h"
#include "model/statistics/Change.h"

#include <cmath>
#include <utility>

namespace benchtrail {

Cell nameCell(std::string benchmark)
{
    return {.text = std::move(benchmark), .isName = true};
}

Cell countCell(std::size_t count)
{
    return {std::to_string(count), {}, static_cast<double>(count)};
}

Cell changeCell(double before, double after, std::string_view unit, const QColor &colour)
{
    return {formatChange(before, after, unit), colour,
            std::copysign(magnitude(before, after), after - before)};
}

} // namespace benchtrail
