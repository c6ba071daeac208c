#pragma once

#include "model/results/ResultSource.h"
#include "model/results/Run.h"
#include "model/store/facts/SeriesLists.h"

namespace benchtrail {

/// Which version of its file gave a run, and how that file was read.
struct RunOrigin
{
    std::string resultsCommit;
    std::string fileStamp;
    std::optional<SourceId> source;
    std::int64_t flagsDigest = 0;
    std::int64_t formatDigest = 0;

    bool operator==(const RunOrigin &) const = default;
};

/// The columns of `runs` that are needed to match a stored run with an arriving one.
struct RunRow
{
    RunId id{};
    std::string fingerprint;
    CommitId commit{};
    std::string machine;
    std::optional<Time> statedTime;
    std::string branch;
    std::optional<int> pullRequest;
    std::optional<TagSetId> tagSet;
    SeriesListId seriesList{};
    bool mayGrow = false;
    bool isAddition = false;
    std::string file;
    RunOrigin origin;
    std::string format;
    bool isFormerReading = false;
};

/// The start of a query for readRunRows().
inline const std::string selectRunRows = R"sql(
    SELECT id, fingerprint, commit_id, machine, stated_time, branch, pull_request, tag_set_id,
           series_list_id, may_grow, is_addition, file, results_commit, file_stamp, source_id,
           flags_digest, format_digest, format, is_former_reading
    FROM runs )sql";

RunRow readRunRow(const Query &query);
std::vector<RunRow> readRunRows(Query query);
std::optional<RunRow> loadRunRow(Database &database, RunId run);

enum class WithTags { No, Yes };
/// Returns a run's results in file order, with their original names (before aliases).
std::vector<Result> loadResults(Database &database, StatedSeriesReader &stated, RunId run,
                                WithTags withTags = WithTags::No);

void removeRun(Database &database, const RunRow &run);

} // namespace benchtrail
