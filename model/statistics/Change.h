#pragma once

#include "model/triage/Finding.h"

namespace benchtrail {

/// A finding as detection sees it: indices into a list of values.
struct Change
{
    FindingType type = FindingType::Step;
    /// The last value at the old level and the first at the new. A step's are neighbours.
    std::size_t previous = 0;
    std::size_t index = 0;
    double before = 0;
    double after = 0;
    bool provisional = false;

    bool operator==(const Change &) const = default;
};

} // namespace benchtrail
