#pragma once

#include "model/results/Series.h"

#include <optional>
#include <string>
#include <vector>

namespace benchtrail {

class TomlTable;

/// A team's own JSON layout. A path is keys joined by dots; it enters every item of a list, and
/// with * every member of an object. Other texts may hold {path}.
struct CustomFormat
{
    struct Measure
    {
        /// A path.
        std::string value;
        std::string unit;
        std::string metric;
        std::optional<Better> better;
    };

    std::string name;
    /// A glob on the file's path.
    std::string files = "*";
    /// The paths from the document to its runs, and from a run to its results.
    std::string runs;
    std::string results;
    std::string commit;
    std::string date;
    std::string branch;
    std::string pullRequest;
    std::string machine;
    std::string benchmark;
    std::string status;
    std::vector<Measure> measures;

    /// A text that differs whenever any of the above does.
    std::string definition() const;
};

/// The [[formats]] of a config.
std::vector<CustomFormat> readCustomFormats(const TomlTable &top);

} // namespace benchtrail
