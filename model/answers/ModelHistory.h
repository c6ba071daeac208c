#pragma once

#include "model/answers/ProjectSettings.h"
#include "model/results/Catalog.h"
#include "model/results/Commit.h"
#include "model/results/Golden.h"
#include "model/results/Point.h"
#include "model/results/Series.h"
#include "model/triage/Agenda.h"
#include "model/triage/Finding.h"
#include "model/triage/Levels.h"

#include <memory>
#include <string>
#include <vector>

namespace benchtrail {

struct SeriesHistory
{
    Series series;
    /// In the order of the timeline.
    std::vector<Point> points;
    /// The points that are ok and on the main line. `levels` holds indices into this list.
    std::vector<Point> trend;
    std::vector<Level> levels;
    /// In order of history.
    std::vector<Finding> findings;
    std::vector<GoldenStep> goldens;
    /// For a series that is overlaid on the model's own: the label that tells it apart from them.
    std::string overlayLabel;
};

/// A change of a pin or of the machine, which may explain a change of the values.
struct Event
{
    CommitId commit{};
    /// The tag that changed, such as llvm or driver.
    std::string tag;
    std::string before;
    std::string after;
};

/// A model's index in the catalog, and the index of one of that model's machines.
struct ModelChoice
{
    std::size_t model = 0;
    std::size_t machine = 0;

    bool operator==(const ModelChoice &) const = default;
};

/// All that is plotted for one model on one machine.
struct ModelHistory
{
    std::string benchmark;
    std::string machine;
    /// The model's own series, then the overlaid ones.
    std::vector<SeriesHistory> series;
    /// In order of history.
    std::vector<Event> events;
    /// The state that this history was loaded from. By the time the history arrives, the window may
    /// hold newer state.
    std::shared_ptr<const ProjectSettings> settings;
    std::shared_ptr<const Catalog> catalog;
    std::shared_ptr<const Agenda> agenda;
};

} // namespace benchtrail
