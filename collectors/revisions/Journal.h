#pragma once

#include "model/answers/Collection.h"

#include <filesystem>

namespace benchtrail {

/// What a bisection has found so far. It is saved after each step, so that the bisection can
/// resume.
struct Journal
{
    /// Loads the journal. If the file is missing or damaged, the journal is empty and everything is
    /// measured again.
    explicit Journal(std::filesystem::path path);

    void save() const;

    std::filesystem::path file;
    std::optional<PairedRow> ends;
    /// True if the followed series comes from compiling alone, so that no step is timed.
    bool isCompiledOnly = false;
    std::vector<BisectStep> steps;
};

} // namespace benchtrail
