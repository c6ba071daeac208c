#pragma once

#include "collectors/revisions/Build.h"

namespace benchtrail {

struct InterleavingRules
{
    /// A glob of the metrics to compare. The job's options choose the benchmarks.
    std::string metric = "*";
    /// The time limit for comparing one pair of commits, not counting their builds.
    double seconds = 300;
    /// The smallest relative change that counts. The default is the threshold of the config's
    /// rules, else 2% for a noisy series, 1% for a size, and any change for a count.
    std::optional<double> threshold;
    /// True if `metric` was taken from an incident, and not chosen by the user. A bisection may
    /// then follow a regression that compiling alone shows instead.
    bool isMetricOfIncident = false;
};

using RowsTest = std::function<bool(const std::vector<PairedRow> &)>;

/// Times both builds in rounds until `isEnough` accepts the rows or the time is up. The order
/// alternates, so that a drift of the machine affects both alike. Nothing is timed if compiling has
/// already given the metric that is asked for.
std::vector<PairedRow> interleave(Build &base, Build &head, const CollectJob &job,
                                  const InterleavingRules &rules, const RowsTest &isEnough);

/// The rows that need nothing timed: counts, sizes, and the sums of the kernels' facts.
std::vector<PairedRow> compareCompiled(const Build &base, const Build &head, const CollectJob &job,
                                       const InterleavingRules &rules);

bool areAllClear(const std::vector<PairedRow> &rows);

} // namespace benchtrail
