#pragma once

#include "model/config/Rules.h"
#include "model/results/Run.h"

namespace benchtrail {

/// Returns the tags that the config declares as pins, leaving out those with an empty value.
Tags pinsAmong(const Tags &tags, const Rules &rules);

/// Whether a run's pin matches the contents of the file or submodule that pins it in the source.
/// The pin may be the whole text, one word of it, or a longer or shorter form of the same hash.
bool pinsAgree(std::string_view ofRun, std::string_view inSource);

/// Whether any pin that both sets of tags have differs between them.
bool pinsContradict(const Tags &ofRun, const Tags &other);

} // namespace benchtrail
