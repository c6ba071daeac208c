#pragma once

#include "model/results/ResultSource.h"
#include "model/results/Timeline.h"

#include <filesystem>
#include <string>
#include <vector>

namespace benchtrail {

/// An import that the user is about to start from the window.
struct ImportPlan
{
    ResultSource source;
    std::filesystem::path sourceRepository;
    std::filesystem::path projectFolder;
    /// The column roles that the user has chosen. The import saves them in the project's config.
    ColumnSettings columns;
};

struct Tally
{
    std::string name;
    std::size_t count = 0;
};

/// What an import would store.
struct ImportPreview
{
    /// The formats, machines and commits found, each with its number of runs.
    std::vector<Tally> formats;
    std::vector<Tally> machines;
    std::vector<Tally> commits;
    /// The benchmarks found, each with its number of series.
    std::vector<Tally> benchmarks;
    /// The path of one result file, in the form that a path pattern is matched against.
    std::string examplePath;
    std::size_t runCount = 0;
    std::size_t filesSkipped = 0;
    /// Only the first files were read.
    bool isPartial = false;
    Order order = Order::File;
    std::vector<std::string> warnings;
    /// The columns of one of the tables found. A table that was refused is preferred.
    std::vector<ReadColumn> columns;
    /// Why nothing can be imported, if giving one of the columns a role could fix that.
    std::string problem;
};

} // namespace benchtrail
