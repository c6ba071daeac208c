#pragma once

#include "importers/text/Json.h"
#include "model/results/Run.h"

#include <initializer_list>
#include <optional>

namespace benchtrail {

/// Copies the named members of `object` into `tags`, if they are strings, numbers or booleans. Such
/// tags describe a run's environment, which helps to tell a change of the machine from a change of
/// the code.
void keepAsTags(const std::optional<Json> &object, std::initializer_list<const char *> keys,
                Tags &tags);

} // namespace benchtrail
