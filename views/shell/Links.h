#pragma once

#include "model/answers/ViewLink.h"

#include <string>

namespace benchtrail {

struct WindowState;

/// Returns the `benchtrail open` command that restores what the window shows.
std::string linkCommandOf(const WindowState &state);

/// Restores as much of the linked view as the project allows. Returns a sentence that names what is
/// missing, or an empty string.
std::string followLink(const ViewLink &link, WindowState &state);

} // namespace benchtrail
