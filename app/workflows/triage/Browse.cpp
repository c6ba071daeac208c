#include "app/workflows/triage/Browse.h"

#include "app/workflows/importing/Sync.h"
#include "app/workflows/project/Publish.h"
#include "importers/goldens/GoldenFiles.h"
#include "model/base/Text.h"
#include "model/config/Config.h"
#include "model/results/Addresses.h"
#include "model/results/DistinctNames.h"
#include "model/results/Model.h"
#include "model/results/Run.h"
#include "model/store/Catalog.h"
#include "model/store/DecisionTable.h"
#include "model/store/FindingCache.h"
#include "model/store/GoldenTable.h"
#include "model/store/Schema.h"
#include "model/triage/Finding.h"
#include "model/triage/Triage.h"

#include <algorithm>
#include <string>
#include <vector>

namespace benchtrail {

namespace {

std::string commitUrlOf(Database &database, const Config &config)
{
    if (!config.commitUrl.empty())
        return config.commitUrl;
    std::string address =
        readSetting<std::string>(database, settings::sourceWebAddress).value_or("");
    if (address.empty()) {
        const std::string named =
            database
                .value<std::string>("SELECT value FROM run_tags WHERE run_id = (SELECT max(id) "
                                    "FROM runs) AND key = ?",
                                    tags::repository)
                .value_or("");
        address = webAddressOf(
            isUrl(named) || split(named, '/').size() != 2 ? named : "https://github.com/" + named);
    }
    return address.empty() ? "" : address + "/commit/{commit}";
}

} // namespace

Database openResults(const Project &project, Progress &progress)
{
    Database database = openDatabase(project.databaseFile, Database::IfMissing::Fail);
    refreshFindings(database, project.config.rules, progress);
    return database;
}

Overview loadOverview(Database &database, const Project &project, std::string_view glob)
{
    const Transaction reading(database, Transaction::Mode::Read);
    Overview overview;
    overview.catalog = loadCatalog(database, project.config.rules, glob);
    overview.settings.name = project.name();
    overview.settings.isSynthetic = project.config.isSynthetic;
    overview.settings.rules = project.config.rules;
    overview.settings.hasTeam = hasTeam(project, database);
    overview.settings.goldens = loadGoldens(project);
    overview.sources = knownSources(project, database);
    overview.settings.commitUrl = commitUrlOf(database, project.config);
    overview.catalog.uncheckedRuns =
        database
            .value<std::size_t>(
                "SELECT count(*) FROM runs JOIN run_tags ON run_id = id AND key = ?",
                tags::skippedChecks)
            .value_or(0);
    overview.catalog.branches = database.column<std::string>(
        "SELECT refs.name FROM refs JOIN commits ON commits.name = commit_name WHERE NOT is_tag "
        "AND EXISTS (SELECT 1 FROM runs WHERE commit_id = commits.id)");
    overview.catalog.models = groupIntoModels(overview.catalog.series);
    std::vector<std::string> names(overview.catalog.models.size());
    std::ranges::transform(overview.catalog.models, names.begin(), &Model::benchmark);
    overview.catalog.names = DistinctNames(std::move(names));
    overview.detected = loadFindings(database, overview.catalog.series, overview.catalog.timeline);
    std::ranges::move(loadGoldenFindings(database, overview.catalog, overview.settings.goldens),
                      std::back_inserter(overview.detected));
    overview.agenda = makeAgenda(overview.detected, loadDecisions(database), overview.catalog,
                                 overview.settings.rules);
    return overview;
}

void tryRule(Database &database, const Rule &rule, Overview &overview, Progress &progress)
{
    overview.settings.rules.list.push_back(rule);
    std::erase_if(overview.agenda.findings,
                  [](const Finding &finding) { return finding.type != FindingType::Golden; });
    std::ranges::move(detectFindings(database, overview.catalog.series, overview.catalog.timeline,
                                     overview.settings.rules, progress),
                      std::back_inserter(overview.agenda.findings));
    overview.agenda =
        makeAgenda(std::move(overview.agenda.findings), std::move(overview.agenda.decisions),
                   overview.catalog, overview.settings.rules);
}

} // namespace benchtrail
