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

/// Reads the samples behind points. They are stored by commit, so it keeps the commits that it has
/// read, and suits many series at few commits.
class SampleReader
{
public:
    explicit SampleReader(Store &store);
    /// Knows these series only, which is quicker to start.
    SampleReader(Store &store, std::span<const SeriesId> series);
    ~SampleReader();

    /// Nothing if the series is absent there.
    std::optional<PooledResults> at(SeriesId series, CommitId commit);
    /// The tags of the result that stands for them all.
    Tags tagsOf(const PooledResults &pooled);

private:
    Database &m_database;
    std::unique_ptr<Membership> m_membership;
    std::map<CommitId, std::unique_ptr<CommitResults>> m_commits;
    std::size_t m_heldCount = 0;
};

using SampleReceiver = std::function<void(const Series &, const Commit &, const Samples &)>;

/// Gives the samples of one series after another, each in the order of the timeline.
void readAllSamples(Store &store, std::span<const Series> series, const Timeline &timeline,
                    Progress &progress, const SampleReceiver &receive);

/// The points that the series would have under the aliases of other rules. It stores nothing.
std::vector<Point> loadPointsUnder(Store &store, const Rules &rules, const Series &series,
                                   const Timeline &timeline);

} // namespace benchtrail
