#pragma once

#include "model/base/Warnings.h"

namespace benchtrail {

/// What hints at the machine and the model that a run came from.
struct RunAppearance
{
    std::string file;
    std::string machine;
    std::string host;
};

/// For two runs that hold the same series at one commit: unless they look like reruns, warns and
/// names the flag that separates them.
void warnIfPoolingLooksWrong(const RunAppearance &one, const RunAppearance &other,
                             std::string_view benchmark, Warnings &warnings);

} // namespace benchtrail
