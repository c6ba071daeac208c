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

/// The flags that describe the head's build say nothing of a baseline's.
Mapping mappingOfBaseline(Mapping ofHead);

/// A result file or folder as one side of a comparison, with the commit that it names, if any.
Head readSnapshot(const std::filesystem::path &path, Mapping mapping, const Config &config,
                  Warnings &warnings, Progress &progress);

/// For two descriptions of one series.
void warnOfOppositeDirections(const Series &one, const Series &other, Warnings &warnings);

} // namespace benchtrail
