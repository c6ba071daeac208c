#pragma once

#include "model/config/Rules.h"
#include "model/results/Run.h"

namespace benchtrail {

/// Those of a run's tags that the rules call pins.
Tags pinsAmong(const Tags &tags, const Rules &rules);

/// Whether the pin of a run is the one that a source file or submodule holds: the same text, a
/// word of it, or another length of the same hash.
bool pinsAgree(std::string_view ofRun, std::string_view inSource);

/// Whether a pin that both have differs.
bool pinsContradict(const Tags &ofRun, const Tags &other);

} // namespace benchtrail
