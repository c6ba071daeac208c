#include "model/triage/Incidents.h"

#include "model/base/Text.h"
#include "model/results/Run.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {
namespace {

/// The indices of the timeline that could hold the cause of a finding.
struct Range
{
    std::size_t finding = 0;
    std::size_t first = 0;
    std::size_t last = 0;
};

/// Its range is what theirs share or, for a merge of ranges that share nothing, what they span.
Incident incidentOf(std::span<const Range> ranges, std::span<const Finding> findings,
                    const Timeline &timeline)
{
    const Finding &worst = findings[ranges.front().finding];
    Incident incident{.direction = worst.direction,
                      .isDrift = worst.type == FindingType::Drift,
                      .isRecovered = true,
                      .isRetired = true,
                      .isClosed = true};
    Range common = ranges.front();
    Range whole = ranges.front();
    const SeriesKey *firstKey = &worst.key;
    for (const Range &range : ranges) {
        const Finding &finding = findings[range.finding];
        common = {0, std::max(common.first, range.first), std::min(common.last, range.last)};
        whole = {0, std::min(whole.first, range.first), std::max(whole.last, range.last)};
        incident.findings.push_back(range.finding);
        incident.isRecovered = incident.isRecovered && finding.recoveredAt;
        incident.isClosed = incident.isClosed && finding.isClosed;
        incident.isRetired = incident.isRetired && (finding.isRetired || finding.recoveredAt);
        // By bytes and not naturally, since users have noted ids that were made so.
        const bool isFirst = finding.key.benchmark == firstKey->benchmark
                                 ? finding.key < *firstKey
                                 : finding.key.benchmark < firstKey->benchmark;
        firstKey = isFirst ? &finding.key : firstKey;
    }
    incident.isRetired = incident.isRetired && !incident.isRecovered;
    for (const std::size_t index : incident.findings) {
        if (findings[index].isClosed == incident.isClosed)
            incident.ruling = std::max(incident.ruling, findings[index].ruling);
    }
    const Range &range = common.first <= common.last ? common : whole;
    const Commit &previous = timeline.commits()[std::max<std::size_t>(range.first, 1) - 1];
    const Commit &commit = timeline.commits()[range.last];
    incident.previousCommit = previous.id;
    incident.commit = commit.id;
    incident.suspectCount =
        static_cast<std::size_t>(std::max<std::int64_t>(1, *commit.position - *previous.position));
    incident.id = fmt::format(
        "{}-{}", shortName(commit.name),
        digestOf(fmt::format("{}\n{}\n{}\n{}{}", firstKey->benchmark, firstKey->metric,
                             firstKey->machine, nameOf(worst.direction), nameOf(worst.type)))
            .substr(0, 4));
    return incident;
}

/// Takes the commit that most ranges share, again and again.
void group(std::vector<Range> ranges, std::span<const Finding> findings, const Timeline &timeline,
           std::vector<Incident> &incidents)
{
    std::vector<std::size_t> depth(timeline.commits().size(), 0);
    for (const Range &range : ranges) {
        for (std::size_t i = range.first; i <= range.last; ++i)
            ++depth[i];
    }
    while (!ranges.empty()) {
        const auto shared =
            static_cast<std::size_t>(std::ranges::max_element(depth) - depth.begin());
        std::vector<Range> members;
        std::erase_if(ranges, [&](const Range &range) {
            if (shared < range.first || shared > range.last)
                return false;
            for (std::size_t i = range.first; i <= range.last; ++i)
                --depth[i];
            members.push_back(range);
            return true;
        });
        incidents.push_back(incidentOf(members, findings, timeline));
    }
}

std::optional<Evidence> dispatchesMovedWithLatency(const std::set<SeriesId> &moved,
                                                   const Catalog &catalog)
{
    std::set<std::string> names;
    for (const Model &model : catalog.models) {
        for (const ModelOnMachine &machine : model.machines) {
            const auto hasMoved = [&](std::string_view metric) {
                return std::ranges::any_of(machine.series, [&](std::size_t index) {
                    return catalog.series[index].key.metric == metric
                           && moved.contains(catalog.series[index].id);
                });
            };
            if (hasMoved(metrics::latency) && hasMoved(metrics::dispatches))
                names.insert(model.benchmark);
        }
    }
    if (names.empty())
        return std::nullopt;
    return Evidence{
        EvidenceKind::DispatchesMoved,
        fmt::format("Dispatches moved with latency in {}, so the generated code changed.",
                    names.size() == 1 ? *names.begin() : counted(names.size(), "model"))};
}

/// Whether the machine ran shortly before and after the range, and so could have shown the change.
bool ranAround(const Incident &incident, const std::set<CommitId> &measured,
               const Timeline &timeline)
{
    constexpr std::size_t reach = 10;
    const std::span<const Commit> mainLine = timeline.mainLine();
    const auto isMeasured = [&](const Commit &commit) { return measured.contains(commit.id); };
    const std::span<const Commit> before =
        mainLine.first(timeline.indexOf(incident.previousCommit).value() + 1);
    const std::span<const Commit> after =
        mainLine.subspan(timeline.indexOf(incident.commit).value());
    return std::ranges::any_of(before.last(std::min(reach, before.size())), isMeasured)
           && std::ranges::any_of(after.first(std::min(reach, after.size())), isMeasured);
}

std::optional<Evidence> movedOnOneMachine(const Incident &incident, const std::set<SeriesId> &moved,
                                          const Agenda &agenda, const Catalog &catalog)
{
    const std::string &machine = agenda.findings[incident.findings.front()].key.machine;
    if (std::ranges::any_of(incident.findings, [&](std::size_t index) {
            return agenda.findings[index].key.machine != machine;
        }))
        return std::nullopt;
    std::set<std::string> witnesses;
    std::size_t noisy = 0;
    std::size_t movedNoisy = 0;
    for (const Series &series : catalog.series) {
        if (series.kind != Kind::Noisy || series.better == Better::None)
            continue;
        if (series.key.machine != machine) {
            witnesses.insert(series.key.machine);
        } else {
            ++noisy;
            movedNoisy += moved.count(series.id);
        }
    }
    std::erase_if(witnesses, [&](const std::string &other) {
        return !ranAround(incident, catalog.coverage.at(other), catalog.timeline);
    });
    if (witnesses.empty() || movedNoisy < 3 || 3 * movedNoisy < 2 * noisy)
        return std::nullopt;
    return Evidence{EvidenceKind::OneMachine,
                    fmt::format("{} of {} timings moved on {}, and nothing on {}: suspect the "
                                "machine, or code for it alone.",
                                movedNoisy, noisy, machine,
                                joined({witnesses.begin(), witnesses.end()}, ", "))};
}

} // namespace

std::vector<Incident> groupIntoIncidents(std::span<const Finding> findings,
                                         const Timeline &timeline, std::span<const Decision> log)
{
    std::map<std::tuple<Direction, bool, std::optional<std::size_t>>, std::vector<Range>> sorts;
    std::map<std::size_t, std::vector<Range>> regrouped;
    for (std::size_t i = 0; i < findings.size(); ++i) {
        const Finding &finding = findings[i];
        const std::size_t last = timeline.indexOf(finding.commit).value();
        const Range range{i, std::min(timeline.indexOf(finding.previousCommit).value() + 1, last),
                          last};
        (finding.group ? regrouped[*finding.group]
                       : sorts[{finding.direction, finding.type == FindingType::Drift,
                                finding.isClosed ? finding.ruling : std::nullopt}])
            .push_back(range);
    }
    std::vector<Incident> incidents;
    for (const auto &[decision, ranges] : regrouped)
        incidents.emplace_back(incidentOf(ranges, findings, timeline)).blamedCommit =
            log[decision].commit;
    for (auto &[sort, ranges] : sorts)
        group(std::move(ranges), findings, timeline, incidents);
    std::ranges::sort(incidents, {},
                      [](const Incident &incident) { return incident.findings.front(); });
    return incidents;
}

std::vector<Evidence> evidenceInFindings(const Incident &incident, const Agenda &agenda,
                                         const Catalog &catalog)
{
    std::set<SeriesId> moved;
    for (const std::size_t index : incident.findings)
        moved.insert(agenda.findings[index].series);
    std::vector<Evidence> evidence;
    for (const std::optional<Evidence> &one :
         {dispatchesMovedWithLatency(moved, catalog),
          movedOnOneMachine(incident, moved, agenda, catalog)}) {
        if (one)
            evidence.push_back(*one);
    }
    return evidence;
}

} // namespace benchtrail
