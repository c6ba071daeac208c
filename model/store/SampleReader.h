#pragma once

#include "model/base/Progress.h"
#include "model/config/Rules.h"
#include "model/results/Catalog.h"
#include "model/store/PooledResults.h"
#include "model/store/Store.h"

#include <functional>
#include <map>
#include <memory>

namespace benchtrail {

class CommitResults;
class Membership;

/// Reads the samples behind points. Samples are stored by commit, so the reader caches whole
/// commits, and is fastest for many series at a few commits.
class SampleReader
{
public:
    explicit SampleReader(Store &store);
    /// Creates a reader for these series only, which is quicker to set up.
    SampleReader(Store &store, std::span<const SeriesId> series);
    ~SampleReader();

    /// Returns nothing if the series has no result at the commit.
    std::optional<PooledResults> at(SeriesId series, CommitId commit);
    /// Returns the tags of the result from the chosen run, `pooled.run`.
    Tags tagsOf(const PooledResults &pooled);

private:
    Database &m_database;
    std::unique_ptr<Membership> m_membership;
    std::map<CommitId, std::unique_ptr<CommitResults>> m_commits;
    std::size_t m_heldCount = 0;
};

using SampleReceiver = std::function<void(const Series &, const Commit &, const Samples &)>;

/// Passes the samples of every point to `receive`, one series after another, each in timeline
/// order.
void readAllSamples(Store &store, std::span<const Series> series, const Timeline &timeline,
                    Progress &progress, const SampleReceiver &receive);

/// Returns the points that the series would have under the aliases in `rules`, without storing
/// anything.
std::vector<Point> loadPointsUnder(Store &store, const Rules &rules, const Series &series,
                                   const Timeline &timeline);

} // namespace benchtrail
