#pragma once

#include "model/results/ResultSource.h"

#include <map>
#include <set>

namespace benchtrail {

/// Where the files of an import come from, and how they are read. A file that is read again in
/// another way replaces the runs that it gave before, so that it is not stored twice.
struct ImportTerms
{
    std::optional<SourceId> source;
    /// Earlier sources for the same folder or branch, whose import flags this source corrects.
    std::set<SourceId> replacedSources;
    /// The import flags, as Mapping::asFlags() returns them.
    std::string flags;
    /// The definition of each custom format, as a digest, by the format's name.
    std::map<std::string, std::int64_t> formatDigests;
    /// A sync leaves forgotten runs out. An import that the user typed brings them back.
    bool bringsBackForgotten = false;
};

} // namespace benchtrail
