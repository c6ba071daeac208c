#pragma once

#include "model/store/Store.h"

#include <optional>
#include <string>

namespace benchtrail {

enum class Damage {
    None,
    /// Only derived tables are damaged, and they can be rebuilt from the facts.
    Derived,
    Facts
};

struct StoreHealth
{
    Damage damage = Damage::None;
    /// A sentence that names the file and the first fault.
    std::string fault;
    /// The file's format number. The fields below are set only if there is no damage.
    int format = storeFormat;
    std::size_t runCount = 0;
    std::size_t pointCount = 0;
    std::size_t decisionCount = 0;
    /// The opened store, for reading only.
    std::optional<Store> store;
};

/// Checks the whole database without changing it. Throws if the file is locked, belongs to another
/// program, or is from a newer release.
StoreHealth examineStore(const Project &project, Progress &progress);

} // namespace benchtrail
