#pragma once

#include "model/config/Rules.h"
#include "model/store/facts/ArrivingFile.h"

namespace benchtrail {

/// How a run relates to what earlier versions of its file held for the same commit, machine and
/// stated time.
struct Succession
{
    enum class Type {
        /// A rerun, or another suite that was written to the same path.
        Unrelated,
        /// The run contains the earlier rows unchanged, plus `addedResults`.
        Growth,
        /// The run gives different results for the same measurement, and replaces the earlier runs.
        Correction
    };

    Type type = Type::Unrelated;
    std::vector<RunRow> earlierRuns;
    std::vector<Result> addedResults;
};

Succession successionOf(Database &database, StatedSeriesReader &stated, const Rules &rules,
                        const ArrivingFile &file, const Run &run, CommitId commit);

/// The stored runs that this file gave under flags or a format that have since been corrected.
std::vector<RunRow> runsOfEarlierReading(Database &database, const ArrivingFile &file,
                                         std::span<const ArrivingRun> runs);

/// Returns the runs that store rows appended to the file after `known`, if this version of the file
/// no longer has those rows.
std::vector<RunRow> withdrawnAdditions(Database &database, const ArrivingFile &file,
                                       const RunRow &known);

/// Returns a key that is unique among the results of one run: benchmark, metric and unit.
std::string nameOfResult(const Result &result);

/// Whether the two runs are of different environments or suites.
bool isOfOtherVariant(Database &database, StatedSeriesReader &stated, const RunRow &row,
                      const Run &run);

} // namespace benchtrail
