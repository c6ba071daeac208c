#pragma once

#include "model/config/Rules.h"
#include "model/store/Database.h"

namespace benchtrail {

/// Moves the cached points of renamed benchmarks to their present names, and back where an alias
/// was removed, inside the caller's transaction. Results keep the names that they came with.
void applyAliases(Database &database, const Rules &rules);

} // namespace benchtrail
