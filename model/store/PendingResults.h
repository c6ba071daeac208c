#pragma once

#include "model/base/Warnings.h"
#include "model/store/PointCache.h"
#include <unordered_set>
#include <vector>

namespace benchtrail {

struct PendingResult
{
    SeriesId series{};
    CommitId commit{};
    RunId run{};
    bool isExact = false;
    Samples samples;
    std::optional<std::int64_t> tagSet;
};

/// Results that wait to be written with their points. Written together and in the order of their
/// key, they visit each page once.
class PendingResults
{
public:
    void add(PendingResult result) { m_results.push_back(std::move(result)); }
    /// Says that the database has no results at this commit yet, which makes writing them faster.
    void noteEmptyCommit(CommitId commit) { m_emptyCommits.insert(commit); }
    std::size_t size() const { return m_results.size(); }
    bool hasValuesOf(SeriesId series) const;
    /// Inside the caller's transaction.
    void write(Database &database, Warnings &warnings);

private:
    std::vector<PendingResult *> sorted();
    void writePoints(Database &database, const std::vector<PendingResult *> &results,
                     Warnings &warnings);

    std::vector<PendingResult> m_results;
    std::unordered_set<CommitId> m_emptyCommits;
};

} // namespace benchtrail
