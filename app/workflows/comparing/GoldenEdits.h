#pragma once

#include "app/workflows/comparing/Accept.h"
#include "model/results/Golden.h"

#include <span>

namespace benchtrail {

/// A value to accept for a series, and the series' current golden, if it has one.
struct Accepted
{
    Series series;
    double value = 0;
    const Golden *golden = nullptr;
};

/// Works out the new text of every file, and checks that the new text still parses.
Acceptance editGoldens(const std::filesystem::path &root, std::span<const Accepted> values,
                       const std::string &reason);

} // namespace benchtrail
