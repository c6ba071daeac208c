#include "app/workflows/triage/Minutes.h"

#include "app/workflows/triage/Browse.h"
#include "app/workflows/triage/IncidentFacts.h"
#include "app/workflows/triage/Plot.h"
#include "model/answers/Summaries.h"
#include "model/answers/Trends.h"
#include "model/base/Time.h"
#include "model/report/TriageReport.h"
#include "model/results/Model.h"
#include "model/store/PlotData.h"
#include "model/triage/Triage.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <vector>

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t commitsBeforeAgenda = 5;
constexpr std::size_t mostPictures = 12;

/// The factor by which the geometric mean of all latencies has changed since the agenda began.
std::optional<double> latencyRatioSince(Store &store, const Catalog &catalog, std::size_t begin,
                                        Progress &progress)
{
    std::vector<SeriesId> latencies;
    for (const Series &series : catalog.series) {
        if (series.key.metric == metrics::latency && !series.isMuted)
            latencies.push_back(series.id);
    }
    if (latencies.empty() || begin >= catalog.timeline.mainLine().size())
        return std::nullopt;
    // Start a few commits early, so that every machine has a value before the agenda's first commit
    // and a step at that commit is counted.
    const std::size_t start = begin - std::min(begin, commitsBeforeAgenda);
    const Trends trends = loadTrends(store, catalog, start, progress);
    const std::vector<double> ratios = meanTrend(trends, latencies);
    return ratios.back() / ratios[trends.columnOf(std::max(begin, start + 1) - 1)];
}

} // namespace

std::string draftMinutes(const Project &project, const fs::path &file, Pictures pictures,
                         Progress &progress)
{
    Store store = openResults(project, progress);
    const Overview overview = loadOverview(store, project);
    MinutesFacts facts{Time::now(),
                       latencyRatioSince(store, overview.catalog,
                                         agendaBegin(overview.agenda, overview.catalog.timeline),
                                         progress)};
    for (const Incident *incident :
         incidentsOfMeeting(overview.agenda, overview.catalog.timeline)) {
        facts.incidents.push_back(describeIncident(store, overview.catalog, overview.agenda,
                                                   overview.settings.rules, *incident));
        if (pictures == Pictures::No || facts.pictures.size() == mostPictures)
            continue;
        const SeriesKey &key = overview.agenda.findings[incident->findings.front()].key;
        const bool isOwnModel =
            std::ranges::any_of(overview.catalog.models, [&](const Model &model) {
                return model.benchmark == key.benchmark;
            });
        if (!isOwnModel)
            continue;
        const fs::path picture = fs::path(file.stem().string() + "-plots")
                                 / fmt::format("{}.png", facts.pictures.size() + 1);
        fs::create_directories(fs::absolute(file).parent_path() / picture.parent_path());
        drawPlot(project,
                 {key.benchmark, fs::absolute(file).parent_path() / picture,
                  isTarget(key.machine) ? "*" : key.machine},
                 progress);
        facts.pictures[incident->id] = picture;
    }
    return minutesMarkdown(overview.settings, overview.catalog, overview.agenda, facts);
}

} // namespace benchtrail
