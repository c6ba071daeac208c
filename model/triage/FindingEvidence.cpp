#include "model/triage/FindingEvidence.h"

#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace benchtrail {
namespace {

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
        if (series.kind != Kind::Noisy || series.better == Better::None || !series.latestCommit
            || catalog.timeline.indexOf(*series.latestCommit)
                   < catalog.timeline.indexOf(incident.commit))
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
                                joined({witnesses.begin(), witnesses.end()}, ", ")),
                    machine};
}

std::optional<Evidence> placeIsUncertain(const Incident &incident, const Agenda &agenda)
{
    constexpr double clearEnough = 4;
    double clarity = 0;
    for (const std::size_t index : incident.placedFindings())
        clarity = std::hypot(clarity, std::min(agenda.findings[index].clarity(), clearEnough));
    if (incident.isDrift || !incident.blamedCommit.empty() || clarity >= clearEnough)
        return std::nullopt;
    return Evidence{
        EvidenceKind::PlaceUncertain,
        "The step is small beside the noise, so it may lie a few commits to either side."};
}

} // namespace

std::vector<Evidence> evidenceInFindings(const Incident &incident, const Agenda &agenda,
                                         const Catalog &catalog)
{
    std::set<SeriesId> moved;
    for (const std::size_t index : incident.findings)
        moved.insert(agenda.findings[index].series);
    std::vector<Evidence> evidence;
    for (const std::optional<Evidence> &one : {dispatchesMovedWithLatency(moved, catalog),
                                               movedOnOneMachine(incident, moved, agenda, catalog),
                                               placeIsUncertain(incident, agenda)}) {
        if (one)
            evidence.push_back(*one);
    }
    return evidence;
}

} // namespace benchtrail
