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
    /// The roles that the user has chosen. The import saves them in the project's config.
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
    /// With their runs.
    std::vector<Tally> formats;
    std::vector<Tally> machines;
    std::vector<Tally> commits;
    /// With their series.
    std::vector<Tally> benchmarks;
    /// The path of one result file, as a pattern sees it.
    std::string examplePath;
    std::size_t runCount = 0;
    std::size_t filesSkipped = 0;
    /// Only the first files were read.
    bool isPartial = false;
    Order order = Order::File;
    std::vector<std::string> warnings;
    /// Those of one table among the files: one that was refused, if there is any.
    std::vector<ReadColumn> columns;
    /// Why nothing can be imported, where a role for one of the columns may mend that.
    std::string problem;
};

} // namespace benchtrail
