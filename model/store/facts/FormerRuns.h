#pragma once

#include "model/store/facts/ArrivingFile.h"
#include "model/store/facts/SeriesLists.h"

namespace benchtrail {

/// A stored run that is the same measurement as an arriving run. One of the two was parsed by the
/// first release, which gave it different names and a different fingerprint.
struct OtherReading
{
    RunRow stored;
    /// True if the arriving run is the corrected reading and is complete, so that its results
    /// should replace the stored ones.
    bool isToBeReplaced = false;
};

/// Matches runs by commit, machine and values, since names and fingerprints differ.
std::optional<OtherReading> findOtherReading(Database &database, StatedSeriesReader &stated,
                                             const ArrivingFile &file, const ArrivingRun &arriving);

} // namespace benchtrail
