#pragma once

#include "model/config/Rules.h"
#include "model/results/Catalog.h"
#include "model/store/PointReader.h"
#include "model/store/SampleReader.h"
#include "model/verdicts/Comparison.h"

namespace benchtrail {

/// Reads the base and head sides of comparisons. The constructor's arguments must outlive the
/// reader.
class SnapshotReader
{
public:
    SnapshotReader(Store &store, const Catalog &catalog, const Rules &rules);

    /// The series measured at a commit, on one machine or, with none given, on all.
    Snapshot at(const Commit &commit, std::string_view machine = {});
    std::optional<Measurement> at(const Commit &commit, const Series &series);

    /// Returns the stored series with the same key and unit as `series`, or null.
    const Series *stored(const Series &series) const;

    /// Returns a stored series' latest values before main-line index `end`: enough to estimate its
    /// noise band, plus `extra`, as far as history allows.
    Trend recent(const Series &series, std::size_t end, std::size_t extra = 0);

    /// The baseline that the commit's own jobs measured under this label.
    Snapshot jobBaseline(const Commit &commit, const std::string &label);
    std::vector<std::string> jobBaselineLabels(const Commit &commit);

private:
    struct RunFacts
    {
        Tags pins;
        Tags conditions;
    };

    std::string skippedChecksOfRuns(const std::vector<RunId> &runs);

    Store &m_store;
    const Catalog &m_catalog;
    const Rules &m_rules;
    PointReader m_points;
    SampleReader m_samples;
    std::map<RunId, RunFacts> m_factsOfRun;
    std::map<std::int64_t, Caveats> m_caveatsOfTagSet;
    std::map<RunId, std::string> m_skippedChecksOfRun;
    /// Caches where a machine's recent history begins, by machine, end index and number of commits
    /// wanted.
    std::map<std::tuple<std::string, std::size_t, std::size_t>, std::size_t> m_historyBegins;
};

} // namespace benchtrail
