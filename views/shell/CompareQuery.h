#pragma once

#include "model/verdicts/Across.h"

namespace benchtrail {

/// What the Compare screen shows. If `base` is empty, `against` chooses the head's baseline.
struct CompareQuery
{
    std::string base;
    std::string head;
    Against against = Against::Main;
    std::optional<Across> across;

    bool operator==(const CompareQuery &) const = default;
};

} // namespace benchtrail
