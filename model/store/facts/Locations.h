#pragma once

#include "model/store/Store.h"

#include <string>

namespace benchtrail {

// A location is stored as an absolute path, together with its home: the project's folder at the
// time. That lets it be found again after the project has moved.

/// Returns where a stored location is now. If the project has moved, a path inside it is taken to
/// have moved with it. A path outside it is too, but only if the old path no longer exists. If
/// nothing exists at the new path, the location is returned unchanged.
std::string relocated(const Store &store, const std::string &location, const std::string &home);

/// Reads a location from the settings and relocates it. Returns an empty string if it is not set.
std::string readLocation(Store &store, const std::string &key);
void writeLocation(Store &store, const std::string &key, const std::string &location);
/// Returns the key of the setting that holds the home of the location under `key`.
std::string homeKeyOf(const std::string &key);

} // namespace benchtrail
