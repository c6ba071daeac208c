#pragma once

#include "model/base/Time.h"
#include "model/results/ColumnSetting.h"
#include "model/results/Run.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace benchtrail {

/// What the user states about result files, in flags or in the config. It overrides what the files
/// say themselves.
struct Mapping
{
    /// The names of flags, without their dashes, and their values.
    using Flags = std::vector<std::pair<std::string, std::string>>;

    std::string format;
    std::string pathPattern;
    std::string commit;
    std::string branch;
    std::optional<int> pullRequest;
    std::string machine;
    std::string machineFromTag;
    std::optional<Time> date;
    Tags tags;
    std::string benchmark;
    std::vector<std::string> skippedChecks;
    /// The benchmark name for a file that states none. If this is empty, the file's path gives the
    /// name.
    std::string nameOfNameless;
    /// The same for a table whose rows have parameters but no benchmark name.
    std::string nameOfTable;
    ColumnSettings columns;

    Flags flags() const;
    /// Throws InputError for a malformed value.
    void setFlag(std::string_view flag, const std::string &value);
    /// Returns the equivalent command-line flags, quoted for a shell.
    std::string asFlags() const;
    /// Whether the mapping is specific to one build, and so would be wrong for files that arrive
    /// later.
    bool describesOneBuild() const;
};

} // namespace benchtrail
