#include "tests/support/Signals.h"

#include <cmath>
#include <random>

namespace benchtrail::test {

std::vector<double> noisySeries(const std::vector<Stretch> &stretches, double noise, unsigned seed)
{
    std::mt19937 engine(seed);
    std::normal_distribution<double> normal;
    std::vector<double> values;
    for (const Stretch &stretch : stretches) {
        const double ratio = stretch.to == 0 ? 1 : stretch.to / stretch.from;
        for (int i = 0; i < stretch.length; ++i)
            values.push_back(stretch.from * std::pow(ratio, (i + 1.0) / stretch.length)
                             * std::exp(noise * normal(engine)));
    }
    return values;
}

} // namespace benchtrail::test
