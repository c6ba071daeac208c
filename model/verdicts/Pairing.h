#pragma once

#include "model/verdicts/Comparison.h"

namespace benchtrail {

/// The two sides of one row. One is null for a series that only the other side has.
struct MeasurementPair
{
    const Measurement *base = nullptr;
    const Measurement *head = nullptr;
    /// Their names differ in an option of sampling, such as `repeats:3`.
    bool differsInSampling = false;
};

/// Pairs by name, and then what is left by the names that it had or may stand for.
std::vector<MeasurementPair> pairMeasurements(const Snapshot &base, const Snapshot &head);

} // namespace benchtrail
