#pragma once

#include "model/store/facts/ArrivingFile.h"
#include "model/store/facts/SeriesLists.h"

namespace benchtrail {

/// A stored run that is the same measurement as an arriving one, though the first release read one
/// of them, and so gave it other names and another fingerprint.
struct OtherReading
{
    RunRow stored;
    /// The arriving run is the corrected one, and lacks nothing that the stored one rightly has.
    bool isToBeReplaced = false;
};

/// Knows it by its commit, its machine and its values.
std::optional<OtherReading> findOtherReading(Database &database, StatedSeriesReader &stated,
                                             const ArrivingFile &file, const ArrivingRun &arriving);

} // namespace benchtrail
