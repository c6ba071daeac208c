#pragma once

#include "model/base/Warnings.h"

namespace benchtrail {

/// The clues to which machine and model a run came from.
struct RunAppearance
{
    std::string file;
    std::string machine;
    std::string host;
};

/// Call this for two runs that hold the same series at one commit. Unless they look like reruns, it
/// adds a warning that names the flag that would separate them.
void warnIfPoolingLooksWrong(const RunAppearance &one, const RunAppearance &other,
                             std::string_view benchmark, Warnings &warnings);

} // namespace benchtrail
