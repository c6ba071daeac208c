#pragma once

#include "importers/RunReader.h"
#include "model/base/Progress.h"
#include "model/verdicts/Baselines.h"

namespace benchtrail {

struct LabelledFile
{
    std::string label;
    std::filesystem::path path;
};

/// Returns the mapping with which to read a baseline file. The commit and the tags describe the
/// head's build, so they are dropped, except for the tag that names the machine.
Mapping mappingOfBaseline(Mapping ofHead);

/// Reads a result file or folder as one side of a comparison, with the commit that it names, if
/// any.
Head readSnapshot(const std::filesystem::path &path, Mapping mapping, const Config &config,
                  Warnings &warnings, Progress &progress);

/// Warns if two files disagree on whether lower or higher is better for the same series.
void warnOfOppositeDirections(const Series &one, const Series &other, Warnings &warnings);

} // namespace benchtrail
