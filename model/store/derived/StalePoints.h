#pragma once

#include "model/store/derived/Batch.h"
#include "model/store/sql/Database.h"

namespace benchtrail {

/// Derives the points of the stale series at the stale slots, until the batch's time is up. Returns
/// true if no stale slot remains.
bool derivePoints(Database &database, Batch &batch);

} // namespace benchtrail
