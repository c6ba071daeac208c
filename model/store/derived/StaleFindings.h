#pragma once

#include "model/config/Rules.h"
#include "model/store/derived/Batch.h"
#include "model/store/sql/Database.h"

namespace benchtrail {

/// Derives the findings of the stale series, each from its checkpoint if it has one, until the
/// batch is over. Says whether none is left.
bool deriveFindings(Database &database, const Rules &rules, Batch &batch);

} // namespace benchtrail
