#pragma once

#include "model/store/Store.h"

#include <optional>
#include <string>

namespace benchtrail {

enum class Damage {
    None,
    /// All that is wrong can be derived again.
    Derived,
    Facts
};

struct StoreHealth
{
    Damage damage = Damage::None;
    /// A sentence that names the file and the first fault.
    std::string fault;
    /// That of the file. The rest is known only if there is no damage.
    int format = storeFormat;
    std::size_t runCount = 0;
    std::size_t pointCount = 0;
    std::size_t decisionCount = 0;
    /// For looking only.
    std::optional<Store> store;
};

/// Reads all of the database and changes nothing. Throws where it is locked, foreign or too new.
StoreHealth examineStore(const Project &project, Progress &progress);

} // namespace benchtrail
