#include "app/workflows/triage/Histories.h"

#include "model/base/Text.h"
#include "model/config/ConfigEdits.h"
#include "model/results/Commit.h"
#include "model/results/Model.h"
#include "model/results/Point.h"
#include "model/results/Series.h"
#include "model/results/Timeline.h"
#include "model/store/Catalog.h"
#include "model/store/Findings.h"
#include "model/store/PlotData.h"
#include "model/store/PointReader.h"
#include "model/store/SampleReader.h"
#include "model/triage/Finding.h"
#include "model/triage/Levels.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace benchtrail {

namespace {

void setPoints(SeriesHistory &history, std::vector<Point> points, const Timeline &timeline)
{
    history.points = std::move(points);
    history.trend.clear();
    std::ranges::copy_if(
        history.points, std::back_inserter(history.trend),
        [&](const Point &point) { return point.ok() && timeline.at(point.commit).onMain(); });
}

void fitLevels(SeriesHistory &history, const Timeline &timeline)
{
    std::ranges::sort(history.findings, {}, [&](const Finding &finding) {
        return std::pair(timeline.indexOf(finding.commit), finding.type);
    });
    history.levels = levelsOf(history.trend, history.findings, history.series.kind);
}

SeriesHistory loadSeriesHistory(const PointReader &points, const Timeline &timeline,
                                const Agenda &agenda, const Series &series)
{
    SeriesHistory history{series};
    setPoints(history, points.pointsOf(series.id), timeline);
    std::ranges::copy_if(agenda.findings, std::back_inserter(history.findings),
                         [&](const Finding &finding) { return finding.series == series.id; });
    return history;
}

} // namespace

ModelHistory loadModelHistory(Store &store, std::shared_ptr<const ProjectSettings> settings,
                              std::shared_ptr<const Catalog> catalog,
                              std::shared_ptr<const Agenda> agenda,
                              std::span<const ModelChoice> choices)
{
    const Model &first = catalog->models.at(choices.front().model);
    ModelHistory history{first.benchmark, first.machines.at(choices.front().machine).machine};
    const PointReader points(store, catalog->timeline);
    std::set<std::size_t> shown;
    for (const ModelChoice &choice : choices) {
        const Model &model = catalog->models.at(choice.model);
        for (const std::size_t index : model.machines.at(choice.machine).series) {
            if (!shown.insert(index).second)
                continue;
            SeriesHistory &one = history.series.emplace_back(
                loadSeriesHistory(points, catalog->timeline, *agenda, catalog->series[index]));
            if (choice == choices.front()) {
                one.goldens =
                    loadGoldenSteps(store, catalog->timeline, settings->goldens, one.series);
                fitLevels(one, catalog->timeline);
            } else if (&model == &first) {
                one.overlayLabel = one.series.key.machine;
            } else {
                const std::string &machine = model.machines[choice.machine].machine;
                one.overlayLabel = catalog->names.shortened(model.benchmark, 28)
                                   + (machine == history.machine ? "" : " · " + machine);
            }
        }
    }
    history.events = loadEvents(store, catalog->timeline, settings->rules, history.machine);
    history.settings = std::move(settings);
    history.catalog = std::move(catalog);
    history.agenda = std::move(agenda);
    return history;
}

void tryRules(Store &store, const Rules &rules, ModelHistory &history)
{
    const Timeline &timeline = history.catalog->timeline;
    for (SeriesHistory &one : history.series) {
        if (!one.overlayLabel.empty())
            continue;
        one.series.better = statedDirectionOf(store, one.series.id);
        one.series.isMuted = false;
        rules.applyTo(one.series);
        if (rules.aliases != history.settings->rules.aliases)
            setPoints(one, loadPointsUnder(store, rules, one.series, timeline), timeline);
        Trend trend;
        for (const Point &point : one.trend) {
            trend.commits.push_back(point.commit);
            trend.values.push_back(point.value);
        }
        std::erase_if(one.findings, [&](const Finding &finding) {
            return finding.type != FindingType::Golden || one.series.better == Better::None;
        });
        std::ranges::move(findingsOf(one.series, trend, *history.catalog, rules),
                          std::back_inserter(one.findings));
        fitLevels(one, timeline);
    }
}

} // namespace benchtrail
