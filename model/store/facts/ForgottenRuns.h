#pragma once

#include "model/store/facts/ArrivingFile.h"

namespace benchtrail {

/// Keeps what is needed to know a run again. Call it before the run is removed.
void noteAsForgotten(Database &database, StatedSeriesReader &stated, const RunRow &run);

/// What of an arriving run was forgotten before.
struct ForgottenPart
{
    /// The rows of `forgotten_runs` that it matches; none if nothing of it was forgotten.
    std::vector<std::int64_t> notes;
    /// Where its file has grown since, the results that were not forgotten.
    std::vector<Result> remainder;
};

ForgottenPart forgottenPartOf(Database &database, const ArrivingFile &file,
                              const ArrivingRun &arriving);

/// Makes the notes describe the run as its file is read now, so that they do not also hold back
/// the reruns that are later written to that file.
void renewNotes(Database &database, const ArrivingFile &file, const ArrivingRun &arriving,
                const ForgottenPart &part);
void dropNotes(Database &database, const ForgottenPart &part);

} // namespace benchtrail
