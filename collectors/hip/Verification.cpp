#include "collectors/hip/Verification.h"

#include "collectors/hip/Failure.h"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace benchtrail::hip {

namespace {

/// The tolerance is relative to the row's largest value, because a value that cancelled out to
/// nearly zero still has the rounding errors of its terms.
void compare(const float *found, const Row &expected, std::size_t buffer, std::size_t offset)
{
    double largest = 0;
    for (const double value : expected)
        largest = std::fmax(largest, std::abs(value));
    for (std::size_t i = 0; i < expected.size(); ++i) {
        if (std::abs(found[i] - expected[i]) <= 2e-4 * largest)
            continue;
        std::ostringstream message;
        message << "wrong result: element " << offset + i << " of buffer " << buffer << " is "
                << found[i] << ", and should be " << expected[i];
        throw Failure(Exit::Failed, message.str());
    }
}

void applyCheck(const Check &check, const std::vector<float> &values)
{
    const auto columns = static_cast<std::size_t>(check.columns);
    const std::size_t rows = values.size() / columns;
    const std::size_t wanted = std::min(rows, static_cast<std::size_t>(check.mostRows));
    for (std::size_t i = 0; i < wanted; ++i) {
        const std::size_t row = wanted > 1 ? i * (rows - 1) / (wanted - 1) : 0;
        compare(&values[row * columns], check.reference(static_cast<int>(row)), check.output.buffer,
                row * columns);
    }
    if (std::ranges::any_of(values, [](float value) { return !std::isfinite(value); }))
        throw Failure(Exit::Failed, "wrong result: part of the output was never written");
}

} // namespace

std::string verify(const Plan &plan, Execution &execution)
{
    std::vector<Row> expected;
    if (!plan.referenceSteps.empty()) {
        execution.reset();
        execution.queue(plan.referenceSteps);
        execution.wait();
        for (std::size_t buffer = 0; buffer < plan.buffers.size(); ++buffer) {
            const std::vector<float> values = execution.read(buffer);
            expected.emplace_back(values.begin(), values.end());
        }
    }
    execution.reset();
    execution.queue();
    execution.wait();
    for (std::size_t buffer = 0; buffer < expected.size(); ++buffer)
        compare(execution.read(buffer).data(), expected[buffer], buffer, 0);
    for (const Check &check : plan.checks)
        applyCheck(check, execution.read(check.output.buffer));
    return !plan.checks.empty() ? "cpu" : !expected.empty() ? "kernel" : "nothing";
}

} // namespace benchtrail::hip
