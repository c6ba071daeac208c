#include "app/workflows/triage/Browse.h"

#include "app/workflows/importing/Sync.h"
#include "app/workflows/project/Publish.h"
#include "app/workflows/triage/Changes.h"
#include "importers/git/Repository.h"
#include "importers/goldens/GoldenFiles.h"
#include "model/base/Error.h"
#include "model/base/Text.h"
#include "model/config/Config.h"
#include "model/results/Addresses.h"
#include "model/results/DistinctNames.h"
#include "model/results/Model.h"
#include "model/results/Run.h"
#include "model/results/SpellingHint.h"
#include "model/store/Catalog.h"
#include "model/store/Commits.h"
#include "model/store/Decisions.h"
#include "model/store/Findings.h"
#include "model/store/Runs.h"
#include "model/store/SourceHistory.h"
#include "model/triage/Finding.h"
#include "model/triage/Triage.h"

#include <algorithm>
#include <fmt/format.h>
#include <string>
#include <vector>

namespace benchtrail {

namespace {

std::string commitUrlOf(Store &store, const Config &config)
{
    if (!config.commitUrl.empty())
        return config.commitUrl;
    std::string address = loadMainLineOrigin(store).webAddress;
    if (address.empty()) {
        const std::string named = loadRunTags(store, lastRunId(store))[tags::repository];
        address = webAddressOf(
            isUrl(named) || split(named, '/').size() != 2 ? named : "https://github.com/" + named);
    }
    return address.empty() ? "" : address + "/commit/{commit}";
}

/// Resolves HEAD, or a relative revision such as main~20, in the source repository. The database
/// cannot resolve those. Other revisions are returned unchanged.
std::string resolvedInSource(const std::string &revision, Store &store)
{
    const std::filesystem::path source = loadMainLineOrigin(store).repository;
    if (source.empty() || (revision != "HEAD" && revision.find_first_of("~^") == std::string::npos))
        return revision;
    return Repository(source).resolve(revision).value_or(revision);
}

/// True if `name` is the start of the commit that the incident is blamed on, or of a commit at
/// which one of its findings was first seen.
bool isKnownBy(const std::string &name, const Incident &incident, const Overview &overview)
{
    return incident.blamedCommit.starts_with(name)
           || std::ranges::any_of(incident.findings, [&](std::size_t index) {
                  return overview.catalog.timeline.at(overview.agenda.findings[index].commit)
                      .name.starts_with(name);
              });
}

} // namespace

Store openResults(const Project &project, Progress &progress)
{
    Store store(project, IfMissing::Fail, progress);
    store.refresh(project.config.rules, progress);
    return store;
}

std::string hintForGlob(Store &store, const Project &project, std::string_view glob)
{
    return spellingHint(loadCatalog(store, project.config.rules).series, glob)
           + " `benchtrail series` lists them all.";
}

Overview loadOverview(Store &store, const Project &project, std::string_view glob)
{
    const Store::Reading reading(store);
    Overview overview;
    overview.catalog = loadCatalog(store, project.config.rules, glob);
    overview.settings.name = project.name();
    overview.settings.isSynthetic = project.config.isSynthetic;
    overview.settings.rules = project.config.rules;
    overview.settings.hasTeam = hasTeam(project, store);
    overview.settings.goldens = loadGoldens(project);
    overview.sources = knownSources(project, store);
    overview.settings.commitUrl = commitUrlOf(store, project.config);
    overview.settings.staleSourceNotice = staleSourceNotice(store, overview.catalog.timeline);
    completeForBrowsing(store, overview.catalog);
    overview.detected = loadFindings(store, overview.catalog);
    std::ranges::move(loadGoldenFindings(store, overview.catalog, overview.settings.goldens),
                      std::back_inserter(overview.detected));
    markSettledFindings(store, overview.catalog, overview.detected);
    overview.agenda = makeAgenda(overview.detected, loadDecisions(store), overview.catalog,
                                 overview.settings.rules);
    return overview;
}

const Incident &incidentNamed(const std::string &name, const Overview &overview)
{
    std::vector<const Incident *> found;
    std::vector<const Incident *> related;
    for (const Incident &incident : overview.agenda.incidents) {
        if (incident.id == name)
            return incident;
        if (incident.id.starts_with(name)
            || overview.catalog.timeline.at(incident.commit).name == name)
            found.push_back(&incident);
        else if (looksLikeHash(name) && isKnownBy(name, incident, overview))
            related.push_back(&incident);
    }
    if (found.empty())
        found = related;
    std::vector<std::string> ids(found.size());
    std::ranges::transform(found, ids.begin(), &Incident::id);
    if (found.size() == 1)
        return *found.front();
    throw InputError(found.empty() ? fmt::format(
                         "There is no incident {}. `benchtrail triage --all` lists them.", name)
                                   : fmt::format("{} could be {}.", name, joined(ids, " or ")));
}

void tryRule(Store &store, const Rule &rule, Overview &overview, Progress &progress)
{
    overview.settings.rules.list.push_back(rule);
    std::erase_if(overview.agenda.findings,
                  [](const Finding &finding) { return finding.type != FindingType::Golden; });
    std::ranges::move(detectFindings(store, overview.catalog, overview.settings.rules, progress),
                      std::back_inserter(overview.agenda.findings));
    markSettledFindings(store, overview.catalog, overview.agenda.findings);
    overview.agenda =
        makeAgenda(std::move(overview.agenda.findings), std::move(overview.agenda.decisions),
                   overview.catalog, overview.settings.rules);
}

std::size_t firstIndexSince(const std::string &when, Store &store, const Timeline &timeline)
{
    if (const std::optional<Commit> commit = findCommit(store, resolvedInSource(when, store))) {
        if (commit->onMain())
            return timeline.countUpTo(*commit->position);
        const std::optional<Fork> fork = loadFork(store, commit->id);
        if (fork && timeline.order() == Order::Source)
            return timeline.countUpTo(fork->index);
        throw InputError(fmt::format("--since {}: that commit is not on the main line.", when));
    }
    const std::optional<Time> date = parseTime(when);
    if (!date)
        throw InputError(
            fmt::format("--since {}: that is neither a known commit, tag or branch, nor "
                        "a date such as 2025-01-31.",
                        when));
    const std::span<const Commit> mainLine = timeline.mainLine();
    return static_cast<std::size_t>(
        std::ranges::find_if(mainLine, [&](const Commit &one) { return one.bestTime() >= date; })
        - mainLine.begin());
}

std::vector<ListedGolden> listProjectGoldens(const Project &project, std::string_view glob,
                                             Progress &progress)
{
    Catalog catalog;
    if (std::filesystem::exists(project.databaseFile)) {
        Store store = openResults(project, progress);
        catalog = loadCatalog(store, project.config.rules);
    }
    return listGoldens(loadGoldens(project), catalog, glob);
}

} // namespace benchtrail
