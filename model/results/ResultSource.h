#pragma once

#include "model/base/Time.h"
#include "model/results/Mapping.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace benchtrail {

enum class SourceId : std::int64_t {};

/// A place that results are imported from.
struct ResultSource
{
    /// A file, a folder or an archive; with a ref, a repository, a bundle or a URL.
    std::string location;
    std::string ref;
    Mapping mapping;
    /// Whether `sync` imports this source again. Sources listed in the config are always synced.
    bool isFollowed = false;
};

/// A source and how its last import went.
struct SourceState
{
    ResultSource source;
    SourceId id{};
    std::size_t runCount = 0;
    std::optional<Time> lastSync;
    std::string error;
    std::vector<std::string> warnings;
};

} // namespace benchtrail
