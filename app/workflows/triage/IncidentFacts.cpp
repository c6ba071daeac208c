#include "app/workflows/triage/IncidentFacts.h"

#include "app/workflows/kernels/IncidentKernels.h"
#include "app/workflows/triage/FamilyEvidence.h"
#include "app/workflows/triage/RunEvidence.h"
#include "importers/git/ChangedFiles.h"
#include "model/base/Error.h"
#include "model/store/Commits.h"
#include "model/store/SourceHistory.h"
#include "model/store/SuspectFiles.h"
#include "model/triage/Causes.h"
#include "model/triage/FindingEvidence.h"

#include <algorithm>
#include <iterator>

namespace benchtrail {
namespace {

/// The kernels of only this many benchmarks are compared here. `benchtrail explain` compares all.
constexpr std::size_t benchmarksExplained = 20;

void addSuspects(Store &store, const Timeline &timeline, Incident &incident)
{
    const std::int64_t last = timeline.at(incident.commit).position.value();
    const std::int64_t first = last + 1 - static_cast<std::int64_t>(incident.suspectCount);
    for (std::int64_t position = std::max(first, last - suspectsListed + 1); position <= last;
         ++position) {
        // Without a source only measured commits are known, and their positions are consecutive.
        const Commit commit = timeline.order() == Order::Source
                                  ? commitAtSourceIndex(store, position).value()
                                  : timeline.commits()[static_cast<std::size_t>(position)];
        incident.suspects.push_back({commit, timeline.indexOf(commit.id).has_value()});
    }
}

/// Adds the files that each suspect changes. An import stores them for the suspects known at that
/// time. New rules or a decision can name other suspects, whose files are read from the repository.
void addFiles(Store &store, std::span<Suspect> suspects)
{
    for (Suspect &suspect : suspects)
        suspect.files = loadCommitFiles(store, suspect.commit.id);
    const auto lacksFiles = [](const Suspect &suspect) { return !suspect.files; };
    const std::filesystem::path path = loadMainLineOrigin(store).repository;
    if (std::ranges::none_of(suspects, lacksFiles) || path.empty() || Repository::isBundle(path))
        return;
    try {
        const Repository source(path);
        for (Suspect &suspect : suspects) {
            if (lacksFiles(suspect) && source.commit(suspect.commit.name))
                suspect.files = filesChangedBy(source, suspect.commit.name);
        }
    } catch (const InputError &) { // the database must stay usable without its repository
    }
}

} // namespace

Incident describeIncident(Store &store, const Catalog &catalog, const Agenda &agenda,
                          const Rules &rules, Incident incident)
{
    if (incident.blamedCommit.empty()) {
        addSuspects(store, catalog.timeline, incident);
    } else {
        const Commit blamed = findCommit(store, incident.blamedCommit)
                                  .value_or(Commit{.name = incident.blamedCommit});
        incident.suspects = {{blamed, catalog.timeline.indexOf(blamed.id).has_value()}};
        incident.suspectCount = 1;
    }
    incident.evidence = evidenceInFindings(incident, agenda, catalog);
    std::ranges::move(evidenceInRuns(store, catalog, agenda, rules, incident),
                      std::back_inserter(incident.evidence));
    incident.explanations =
        explainIncident(store, catalog, agenda, rules, incident, benchmarksExplained);
    const bool hasSource = catalog.timeline.order() == Order::Source;
    if (hasSource && !incident.isDrift)
        addFiles(store, incident.suspects);
    findCause(incident, agenda, rules, hasSource);
    if (std::optional<Evidence> part = evidenceInFamily(store, catalog, agenda, incident))
        incident.evidence.insert(incident.evidence.begin(), std::move(*part));
    return incident;
}

} // namespace benchtrail
