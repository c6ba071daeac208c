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
    /// The same folder or branch under the flags that this source corrects.
    std::set<SourceId> replacedSources;
    /// As Mapping::asFlags() gives them.
    std::string flags;
    /// The definition of each custom format, as a digest, by the format's name.
    std::map<std::string, std::int64_t> formatDigests;
    /// A sync leaves forgotten runs out. An import that the user typed brings them back.
    bool bringsBackForgotten = false;
};

} // namespace benchtrail
