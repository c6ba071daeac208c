#pragma once

#include "model/results/Catalog.h"
#include "model/store/SnapshotReader.h"
#include "model/verdicts/BaselineHistory.h"

namespace benchtrail {

/// Implements BaselineHistory with queries of the store. The constructor's arguments must outlive
/// it.
class StoredBaselines : public BaselineHistory
{
public:
    StoredBaselines(Store &store, const Catalog &catalog, const Rules &rules);

    bool isSourceShallow() override;
    std::optional<Fork> forkOf(CommitId commit) override;
    std::string commitNameAt(std::int64_t sourceIndex) override;
    std::optional<TaggedCommit> latestTag(const std::string &glob, std::int64_t sourceIndex,
                                          const std::string &exceptCommit) override;
    bool hasUsableRun(CommitId commit, const std::string &machine) override;
    Snapshot snapshotAt(const Commit &commit, std::string_view machine) override;
    std::optional<Measurement> measurementAt(const Commit &commit, const Series &series) override;
    Trend recentValues(const Series &series, std::size_t end) override;

private:
    Store &m_store;
    SnapshotReader m_reader;
};

} // namespace benchtrail
