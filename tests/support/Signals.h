#pragma once

#include <vector>

namespace benchtrail::test {

/// A stretch of a synthetic series that runs from one value to another in equal ratios.
struct Stretch
{
    int length = 0;
    double from = 0;
    /// 0 to stay level.
    double to = 0;
};

/// The stretches one after another, with seeded log-normal noise.
std::vector<double> noisySeries(const std::vector<Stretch> &stretches, double noise,
                                unsigned seed = 1);

} // namespace benchtrail::test
