#pragma once

#include "views/table/TableModel.h"

#include <QColor>

#include <cstddef>
#include <string>
#include <string_view>

namespace benchtrail {

/// A benchmark's name, which the table shortens so that it can still be told from others.
Cell nameCell(std::string benchmark);
/// A whole number that sorts numerically.
Cell countCell(std::size_t count);
/// A change such as "▲ +9.0%". It sorts from the largest fall to the largest rise.
Cell changeCell(double before, double after, std::string_view unit, const QColor &colour);

} // namespace benchtrail
