#pragma once

#include "model/results/Run.h"

namespace benchtrail {

namespace tags {
/// Marks a secondary result that a file gives beside a timing. The first release did not read
/// these, so they are left out of a run's fingerprint.
inline constexpr const char *sideMetric = "side_metric";
} // namespace tags

inline bool isSideMetric(const Result &result)
{
    return !result.tags.empty() && result.tags.contains(tags::sideMetric);
}

} // namespace benchtrail
