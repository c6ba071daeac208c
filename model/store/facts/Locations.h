#pragma once

#include "model/store/Store.h"

#include <string>

namespace benchtrail {

// A location is stored in full, with the folder that the project had at the time: its home.

/// Where a location is now. If the project has moved, what lay inside it has moved along; and what
/// lay beside it has too, if it is no longer where it was.
std::string relocated(const Store &store, const std::string &location, const std::string &home);

/// For a location in the settings. It is empty if there is none.
std::string readLocation(Store &store, const std::string &key);
void writeLocation(Store &store, const std::string &key, const std::string &location);
/// The key of the setting that holds the home.
std::string homeKeyOf(const std::string &key);

} // namespace benchtrail
