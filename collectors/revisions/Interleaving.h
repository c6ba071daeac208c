#pragma once

#include "collectors/revisions/Build.h"

namespace benchtrail {

struct InterleavingRules
{
    /// A glob; the benchmarks are chosen by the job's options.
    std::string metric = "*";
    /// For each pair of commits, not counting their builds.
    double seconds = 300;
    /// The least change that counts. With none, that of the config's rules, else 2% for a noisy
    /// series, 1% for a size, and any for a count.
    std::optional<double> threshold;
    /// The metric is an incident's. A bisection follows instead whatever got worse in compiling.
    bool isMetricOfIncident = false;
};

using RowsTest = std::function<bool(const std::vector<PairedRow> &)>;

/// Times both builds in rounds until `isEnough` or the time is up. The order alternates, so that a
/// drift of the machine falls on both alike. Where all that is asked for is exact, nothing is
/// timed.
std::vector<PairedRow> interleave(Build &base, Build &head, const CollectJob &job,
                                  const InterleavingRules &rules, const RowsTest &isEnough);

/// The rows that need nothing timed: counts, sizes, and the sums of the kernels' facts.
std::vector<PairedRow> compareCompiled(const Build &base, const Build &head, const CollectJob &job,
                                       const InterleavingRules &rules);

bool areAllClear(const std::vector<PairedRow> &rows);

} // namespace benchtrail
