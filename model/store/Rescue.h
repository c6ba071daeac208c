#pragma once

#include "model/store/Store.h"

namespace benchtrail {

// If the database is lost, results can be imported again. Decisions, sources and the list of
// forgotten runs cannot, so they are also kept in files beside the database.

/// The folder that holds a copy of each decision.
std::filesystem::path decisionCopiesOf(const std::filesystem::path &databaseFile);
bool hasRescueCopies(const std::filesystem::path &databaseFile);

/// Copies the list of sources and of forgotten runs beside the database, if it has changed.
void keepRescueCopy(Store &store);

struct RescuedStore
{
    Store store;
    /// Where the damaged file was moved to. Empty if the file was sound or could be repaired in
    /// place.
    std::filesystem::path setAside;
};

/// Repairs a database whose facts are intact by rebuilding its derived tables. If the facts are
/// damaged, moves the file aside and starts a new database with the saved sources and forgotten
/// runs.
RescuedStore rescueStore(const Project &project, Progress &progress);

} // namespace benchtrail
