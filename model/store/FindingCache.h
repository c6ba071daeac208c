#pragma once

#include "model/base/Progress.h"
#include "model/config/Rules.h"
#include "model/results/Timeline.h"
#include "model/store/Database.h"
#include "model/store/PointCache.h"
#include "model/triage/Finding.h"

#include <span>

namespace benchtrail {

/// Brings positions and findings up to date with the runs and the rules. It writes nothing when
/// they are, and after an interruption it goes on where it stopped.
void refreshFindings(Database &database, const Rules &rules, Progress &progress);

/// Marks every series for a full pass.
void discardFindings(Database &database);

/// Detects afresh in the whole trend of a series.
std::vector<Finding> findingsOf(const Series &series, const Trend &trend, const Timeline &timeline,
                                const Rules &rules);

/// The findings that other rules would give. It stores nothing.
std::vector<Finding> detectFindings(Database &database, std::span<const Series> series,
                                    const Timeline &timeline, const Rules &rules,
                                    Progress &progress);

/// The findings of these series, each series in order of history.
std::vector<Finding> loadFindings(Database &database, std::span<const Series> series,
                                  const Timeline &timeline);

} // namespace benchtrail
