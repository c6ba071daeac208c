#pragma once

#include "model/store/sql/Database.h"

namespace benchtrail {

/// Converts the sources, the settings and the forgotten runs of format 1.
void convertSources(Database &old, Database &database, const std::filesystem::path &home);

} // namespace benchtrail
