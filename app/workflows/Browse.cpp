#include "app/workflows/Browse.h"

#include "importers/goldens/GoldenFiles.h"
#include "model/store/Catalog.h"
#include "model/store/FindingCache.h"
#include "model/store/GoldenTable.h"
#include "model/store/PointCache.h"
#include "model/store/Schema.h"

#include <algorithm>

namespace benchtrail {

Database openResults(const Project &project, Progress &progress)
{
    Database database = openDatabase(project.databaseFile, Database::IfMissing::Fail);
    refreshFindings(database, project.config.rules, progress);
    return database;
}

Overview loadOverview(Database &database, const Project &project, std::string_view glob)
{
    const Transaction reading(database, Transaction::Mode::Read);
    Overview overview{loadCatalog(database, project.config.rules, glob), project.name(),
                      project.config.isSynthetic};
    overview.models = groupIntoModels(overview.series);
    overview.findings = loadFindings(database, overview.series, overview.timeline);
    std::ranges::move(loadGoldenFindings(database, overview, loadGoldens(project)),
                      std::back_inserter(overview.findings));
    sortWorstFirst(overview.findings);
    return overview;
}

void tryRule(Database &database, const Project &project, const Rule &rule, Overview &overview,
             Progress &progress)
{
    Rules rules = project.config.rules;
    rules.list.push_back(rule);
    std::erase_if(overview.findings,
                  [](const Finding &finding) { return finding.type != FindingType::Golden; });
    std::ranges::move(detectFindings(database, overview.series, overview.timeline, rules, progress),
                      std::back_inserter(overview.findings));
    sortWorstFirst(overview.findings);
}

ModelHistory loadModelHistory(Database &database, const Overview &overview, const Model &model,
                              const ModelOnMachine &machine)
{
    const Timeline &timeline = overview.timeline;
    ModelHistory history{model.benchmark, machine.machine};
    for (const std::size_t index : machine.series) {
        SeriesHistory &one = history.series.emplace_back(SeriesHistory{overview.series[index]});
        one.points = loadPoints(database, one.series.id, timeline);
        std::ranges::copy_if(one.points, std::back_inserter(one.trend), [&](const Point &point) {
            return point.ok() && timeline.at(point.commit).onMain();
        });
        std::ranges::copy_if(
            overview.findings, std::back_inserter(one.findings),
            [&](const Finding &finding) { return finding.series == one.series.id; });
        std::ranges::sort(one.findings, {}, [&](const Finding &finding) {
            return std::pair(timeline.indexOf(finding.commit), finding.type);
        });
        one.goldens = loadGoldenHistory(database, one.series);
        one.levels = levelsOf(one.trend, one.findings, one.series.kind);
    }
    return history;
}

} // namespace benchtrail
