#pragma once

#include "app/workflows/Accept.h"
#include "model/Golden.h"

namespace benchtrail {

/// A value for a series, and the golden that it has so far, if any.
struct Accepted
{
    Series series;
    double value = 0;
    const Golden *golden = nullptr;
};

/// Works out every file's new text, checks that it still reads, and only then writes them.
std::vector<GoldenChange> writeGoldens(const std::filesystem::path &root,
                                       std::span<const Accepted> values, const std::string &reason);

} // namespace benchtrail
