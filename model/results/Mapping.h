#pragma once

#include "model/base/Time.h"
#include "model/results/ColumnSetting.h"
#include "model/results/Run.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace benchtrail {

/// What the user says of the files, which outranks what they say themselves.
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
    /// For a file that names no benchmark; with none, its path names it.
    std::string nameOfNameless;
    /// The same for a table whose rows have only parameters.
    std::string nameOfTable;
    ColumnSettings columns;

    Flags flags() const;
    /// Throws InputError for a malformed value.
    void setFlag(std::string_view flag, const std::string &value);
    /// The flags that say the same, quoted for a shell.
    std::string asFlags() const;
    /// Whether it speaks of one build, and so would be wrong for files that arrive later.
    bool describesOneBuild() const;
};

} // namespace benchtrail
