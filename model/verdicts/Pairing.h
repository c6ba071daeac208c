#pragma once

#include "model/verdicts/Comparison.h"

namespace benchtrail {

/// The two sides of one row. One is null for a series that only the other side has.
struct MeasurementPair
{
    const Measurement *base = nullptr;
    const Measurement *head = nullptr;
    /// True when the two names differ in a sampling option, such as `repeats:3`.
    bool differsInSampling = false;
};

/// Pairs the measurements by name. The rest are paired by their former names, then ignoring
/// sampling options, then by inexact names. Whatever remains gets a pair with one side null.
std::vector<MeasurementPair> pairMeasurements(const Snapshot &base, const Snapshot &head);

} // namespace benchtrail
