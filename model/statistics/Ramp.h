#pragma once

#include "model/statistics/Statistics.h"

#include <optional>

namespace benchtrail {

/// A line that is constant up to the index `from`, changes linearly until `to`, and is then
/// constant.
struct Ramp
{
    std::size_t from = 0;
    std::size_t to = 0;
    double before = 0;
    double after = 0;

    double at(std::size_t index) const;
};

/// The least-squares ramp that rises over at least `shortest` values, if there is room for one.
std::optional<Ramp> fitRamp(Values values, std::size_t shortest);

} // namespace benchtrail
