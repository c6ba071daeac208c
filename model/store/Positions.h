#pragma once

#include "model/store/Database.h"

namespace benchtrail {

/// Sets the position of every measured commit, inside the caller's transaction, and discards the
/// findings if history was reordered.
void updatePositions(Database &database);

} // namespace benchtrail
