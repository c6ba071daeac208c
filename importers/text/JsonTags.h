#pragma once

#include "importers/text/Json.h"
#include "model/results/Run.h"

#include <initializer_list>
#include <optional>

namespace benchtrail {

/// Keeps those of the named members that are plain values as tags, under their own names. They say
/// what a run ran on, which tells a change of the machine from one of the code.
void keepAsTags(const std::optional<Json> &object, std::initializer_list<const char *> keys,
                Tags &tags);

} // namespace benchtrail
