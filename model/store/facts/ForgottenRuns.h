#pragma once

#include "model/store/facts/ArrivingFile.h"

namespace benchtrail {

/// Writes a note, which is a row of `forgotten_runs`, with enough to recognise the run when its
/// file is read again. Call it before the run is removed.
void noteAsForgotten(Database &database, StatedSeriesReader &stated, const RunRow &run);

/// The part of an arriving run that the user had forgotten.
struct ForgottenPart
{
    /// The ids of the rows of `forgotten_runs` that the run matches. Empty if no part of it was
    /// forgotten.
    std::vector<std::int64_t> notes;
    /// The results that were appended to the file after the run was forgotten.
    std::vector<Result> remainder;
};

ForgottenPart forgottenPartOf(Database &database, const ArrivingFile &file,
                              const ArrivingRun &arriving);

/// Updates the notes to describe the run as its file is read now. Otherwise they would also match,
/// and keep out, reruns that are later written to that file.
void renewNotes(Database &database, const ArrivingFile &file, const ArrivingRun &arriving,
                const ForgottenPart &part);
void dropNotes(Database &database, const ForgottenPart &part);

} // namespace benchtrail
