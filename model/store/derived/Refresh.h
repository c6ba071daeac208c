#pragma once

#include "model/base/Progress.h"
#include "model/config/Rules.h"
#include "model/store/sql/Database.h"

namespace benchtrail {

/// Brings the derived tables up to date. Nothing else fills them; see Store::refresh().
void refresh(Database &database, const Rules &rules, Progress &progress);

/// Empties the derived tables and marks every run as dirty.
void discardDerived(Database &database);

} // namespace benchtrail
