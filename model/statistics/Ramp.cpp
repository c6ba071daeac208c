#include "model/statistics/Ramp.h"

#include <algorithm>
#include <cmath>

namespace benchtrail {

double Ramp::at(std::size_t index) const
{
    return std::lerp(before, after,
                     static_cast<double>(std::clamp(index, from, to) - from)
                         / static_cast<double>(to - from));
}

std::optional<Ramp> fitRamp(Values values, std::size_t shortest)
{
    if (values.size() <= shortest)
        return std::nullopt;
    const auto count = static_cast<double>(values.size());
    std::vector<double> sum = {0};
    std::vector<double> moment = {0};
    for (std::size_t i = 0; i < values.size(); ++i) {
        sum.push_back(sum.back() + values[i]);
        moment.push_back(moment.back() + static_cast<double>(i) * values[i]);
    }

    Ramp best;
    double bestExplained = -1;
    // Regresses the values on a shape that is 0 up to `from` and 1 from `to`.
    const auto consider = [&](std::size_t from, std::size_t to) {
        if (to < from + shortest || to >= values.size())
            return;
        const auto rise = static_cast<double>(to - from);
        const auto tail = static_cast<double>(values.size() - to);
        const double shapeSum = (rise - 1) / 2 + tail;
        const double shapeSquares = (rise - 1) * (2 * rise - 1) / (6 * rise) + tail;
        const double product =
            (moment[to] - moment[from] - static_cast<double>(from) * (sum[to] - sum[from])) / rise
            + sum.back() - sum[to];
        const double covariance = product - shapeSum * sum.back() / count;
        const double height = covariance / (shapeSquares - shapeSum * shapeSum / count);
        if (height * covariance > bestExplained) {
            bestExplained = height * covariance;
            const double before = (sum.back() - height * shapeSum) / count;
            best = {from, to, before, before + height};
        }
    };

    // A coarse grid first, then every pair of ends around its best.
    const std::size_t stride = 1 + values.size() / 32;
    for (std::size_t from = 0; from < values.size(); from += stride) {
        for (std::size_t to = from + shortest; to < values.size(); to += stride)
            consider(from, to);
    }
    const Ramp coarse = best;
    for (std::size_t from = coarse.from - std::min(coarse.from, stride);
         from <= coarse.from + stride; ++from) {
        for (std::size_t to = coarse.to - stride; to <= coarse.to + stride; ++to)
            consider(from, to);
    }
    return best;
}

} // namespace benchtrail
