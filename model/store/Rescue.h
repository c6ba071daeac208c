#pragma once

#include "model/store/Store.h"

namespace benchtrail {

// Results can be imported again. What cannot is also kept in files beside the database.

/// The folder that holds a copy of each decision.
std::filesystem::path decisionCopiesOf(const std::filesystem::path &databaseFile);
bool hasRescueCopies(const std::filesystem::path &databaseFile);

/// Copies the list of sources and of forgotten runs beside the database, if it has changed.
void keepRescueCopy(Store &store);

struct RescuedStore
{
    Store store;
    /// Where the damaged file is now. It is empty if the file was sound, or could be mended.
    std::filesystem::path setAside;
};

/// Mends a database whose facts are whole. Sets any other aside, and starts one that has its
/// sources and forgotten runs.
RescuedStore rescueStore(const Project &project, Progress &progress);

} // namespace benchtrail
