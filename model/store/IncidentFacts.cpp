#include "model/store/IncidentFacts.h"

#include "model/base/Text.h"
#include "model/config/Pins.h"
#include "model/store/Commits.h"
#include "model/store/PinTable.h"
#include "model/store/RunTable.h"
#include "model/store/SourceHistory.h"
#include "model/triage/Incidents.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

constexpr std::int64_t suspectsListed = 50;

void addSuspects(Database &database, const Timeline &timeline, Incident &incident)
{
    const std::int64_t last = timeline.at(incident.commit).position.value();
    const std::int64_t first = last + 1 - static_cast<std::int64_t>(incident.suspectCount);
    for (std::int64_t position = std::max(first, last - suspectsListed + 1); position <= last;
         ++position) {
        // Without a source only measured commits are known, and their positions are consecutive.
        const Commit commit = timeline.order() == Order::Source
                                  ? commitAtSourceIndex(database, position).value()
                                  : timeline.commits()[static_cast<std::size_t>(position)];
        incident.suspects.push_back({commit, timeline.indexOf(commit.id).has_value()});
    }
}

/// Reads what differed on the two sides of an incident, saying each thing once.
class TagEvidence
{
public:
    TagEvidence(Database &database, const Rules &rules, Incident &incident)
        : m_database(database), m_rules(rules), m_incident(incident)
    {
    }

    void addSourcePins()
    {
        addPins(loadCommitPins(m_database, m_incident.previousCommit, m_rules),
                loadCommitPins(m_database, m_incident.commit, m_rules), "moved in this range");
    }

    void addRunsOf(const Finding &finding)
    {
        const std::optional<PooledResults> before =
            loadPooledResults(m_database, finding.series, finding.previousCommit);
        const std::optional<PooledResults> after =
            loadPooledResults(m_database, finding.series, finding.commit);
        if (!before || !after)
            return;
        if (const auto change = changeOf(tags::revision, loadTagSet(m_database, before->tagSet),
                                         loadTagSet(m_database, after->tagSet)))
            add(EvidenceKind::RevisionChanged, "",
                fmt::format("The benchmark's own revision changed {}, so it may measure something "
                            "else now.",
                            *change));
        if (!m_seenRuns.emplace(before->run, after->run).second)
            return;
        const Tags tagsBefore = loadRunTags(m_database, before->run);
        const Tags tagsAfter = loadRunTags(m_database, after->run);
        addPins(pinsAmong(tagsBefore, m_rules), pinsAmong(tagsAfter, m_rules),
                "of the builds changed");
        if (const auto change = changeOf(tags::driver, tagsBefore, tagsAfter))
            add(EvidenceKind::DriverChanged, finding.key.machine,
                fmt::format("The driver of {} changed {}.", finding.key.machine, *change));
    }

private:
    /// "from A to B", if both sides have the tag and differ.
    static std::optional<std::string> changeOf(const std::string &key, const Tags &before,
                                               const Tags &after)
    {
        if (!before.contains(key) || !after.contains(key)
            || pinsAgree(before.at(key), after.at(key)))
            return std::nullopt;
        const auto brief = [](const std::string &value) {
            return elided(printable(shortName(value)), 48);
        };
        return fmt::format("from {} to {}", brief(before.at(key)), brief(after.at(key)));
    }

    void addPins(const Tags &before, const Tags &after, std::string_view what)
    {
        for (const auto &[key, path] : m_rules.pins) {
            if (const auto change = changeOf(key, before, after))
                add(EvidenceKind::PinMoved, key,
                    fmt::format("The {} pin {}, {}.", key, what, *change));
        }
    }

    void add(EvidenceKind kind, const std::string &subject, std::string reading)
    {
        if (m_said.emplace(kind, subject).second)
            m_incident.evidence.push_back({kind, std::move(reading)});
    }

    Database &m_database;
    const Rules &m_rules;
    Incident &m_incident;
    std::set<std::pair<RunId, RunId>> m_seenRuns;
    std::set<std::pair<EvidenceKind, std::string>> m_said;
};

} // namespace

Incident describeIncident(Database &database, const Overview &overview, Incident incident)
{
    if (incident.blamedCommit.empty()) {
        addSuspects(database, overview.timeline, incident);
    } else {
        const Commit blamed = findCommit(database, incident.blamedCommit)
                                  .value_or(Commit{.name = incident.blamedCommit});
        incident.suspects = {{blamed, overview.timeline.indexOf(blamed.id).has_value()}};
        incident.suspectCount = 1;
    }
    incident.evidence = evidenceInFindings(incident, overview);
    TagEvidence tagEvidence(database, overview.rules, incident);
    tagEvidence.addSourcePins();
    for (const std::size_t index : incident.findings)
        tagEvidence.addRunsOf(overview.findings[index]);
    return incident;
}

} // namespace benchtrail
