#pragma once

#include "app/workflows/comparing/Accept.h"
#include "model/results/Golden.h"

#include <span>

namespace benchtrail {

/// A value for a series, and the golden that it has so far, if any.
struct Accepted
{
    Series series;
    double value = 0;
    const Golden *golden = nullptr;
};

/// Works out every file's new text, and checks that it still reads.
Acceptance editGoldens(const std::filesystem::path &root, std::span<const Accepted> values,
                       const std::string &reason);

} // namespace benchtrail
