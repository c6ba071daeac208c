#pragma once

#include "model/results/Series.h"

#include <optional>
#include <string>
#include <vector>

namespace benchtrail {

class TomlTable;

/// Describes a team's own JSON layout. A path is a list of keys joined by dots. It descends into
/// every item of a list, and * stands for every member of an object. The settings that are not
/// paths are templates, in which {path} is replaced by the value at that path.
struct CustomFormat
{
    struct Measure
    {
        /// The path of the measured number.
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

    /// Returns a text that changes whenever any field of the format does.
    std::string definition() const;
};

/// The [[formats]] of a config.
std::vector<CustomFormat> readCustomFormats(const TomlTable &top);

} // namespace benchtrail
