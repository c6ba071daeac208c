#pragma once

#include "model/answers/Collection.h"

#include <filesystem>

namespace benchtrail {

/// What a bisection has found so far, on disk after each step so that it can be resumed.
struct Journal
{
    /// A file that is missing or damaged gives an empty one, and all is measured again.
    explicit Journal(std::filesystem::path path);

    void save() const;

    std::filesystem::path file;
    std::optional<PairedRow> ends;
    /// The series of `ends` takes no timing.
    bool isCompiledOnly = false;
    std::vector<BisectStep> steps;
};

} // namespace benchtrail
