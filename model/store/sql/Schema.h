#pragma once

#include "model/store/sql/Database.h"

namespace benchtrail {

/// The number of commits whose points share one block. At this size, four blocks of single-sample
/// points fill one SQLite page.
inline constexpr std::int64_t slotsInBlock = 110;

/// Whether the database has no tables, as in a newly created file.
bool isBlank(Database &database);
/// Creates the tables of the newest format, unless another process has just done so.
void createSchema(Database &database);

/// Returns the database's format number. Throws InputError if the file belongs to another program
/// or to a newer release.
int checkedFormatOf(Database &database);

} // namespace benchtrail
