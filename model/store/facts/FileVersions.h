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
        /// It holds the earlier rows unchanged, and `addedResults` too.
        Growth,
        /// It says something else of the same measurement, and replaces the earlier runs.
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

/// The rows that the file had gained after this run, and has now lost again.
std::vector<RunRow> withdrawnAdditions(Database &database, const ArrivingFile &file,
                                       const RunRow &known);

/// What tells the results of one run apart.
std::string nameOfResult(const Result &result);

/// Whether the two runs are of different environments or suites.
bool isOfOtherVariant(Database &database, StatedSeriesReader &stated, const RunRow &row,
                      const Run &run);

} // namespace benchtrail
