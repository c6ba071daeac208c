#pragma once

#include "model/config/Rules.h"
#include "model/store/derived/Batch.h"
#include "model/store/sql/Database.h"

namespace benchtrail {

/// Derives the findings of the stale series until the batch's time is up, resuming each from its
/// checkpoint if it has one. Returns true if no stale series remains.
bool deriveFindings(Database &database, const Rules &rules, Batch &batch);

} // namespace benchtrail
