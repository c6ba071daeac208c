#pragma once

#include "model/store/sql/Database.h"

namespace benchtrail {

/// So many commits share a block of points. Four blocks of single values then fill a page.
inline constexpr std::int64_t slotsInBlock = 110;

/// Whether it has no table at all, as a file that was only just made.
bool isBlank(Database &database);
/// Makes the tables of the newest format, unless another process was first.
void createSchema(Database &database);

/// Throws InputError for the file of another program or of a newer release.
int checkedFormatOf(Database &database);

} // namespace benchtrail
