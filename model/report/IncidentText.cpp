#include "model/report/IncidentText.h"

#include "model/base/Text.h"
#include "model/report/GoldenText.h"
#include "model/report/MarkdownText.h"
#include "model/results/Commit.h"
#include "model/results/Numbers.h"
#include "model/results/Series.h"
#include "model/triage/Triage.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <vector>

namespace benchtrail {

namespace {

/// Lists the distinct benchmarks, metrics or machines of an incident, worst finding first. The
/// first `named` are named, and the rest are counted.
std::string listed(const Incident &incident, const Agenda &agenda, std::string SeriesKey::*part,
                   std::size_t named, bool isMarkdown = false)
{
    std::set<std::string_view> seen;
    std::vector<std::string> names;
    for (const std::size_t index : incident.findings) {
        const std::string &name = agenda.findings[index].key.*part;
        if (seen.insert(name).second && names.size() < named)
            names.push_back(isMarkdown ? codeSpan(name) : name);
    }
    const std::string text = joined(names, ", ");
    return seen.size() > named ? fmt::format("{} and {} more", text, seen.size() - named) : text;
}

const char *dipText(const Finding &finding)
{
    if (finding.direction == Direction::Regression)
        return "end of a dip";
    return finding.isSuspicious() ? "suspicious dip" : "dip";
}

} // namespace

std::string affectedModels(const Incident &incident, const Agenda &agenda)
{
    return listed(incident, agenda, &SeriesKey::benchmark, 1);
}

std::string affectedModelsInMarkdown(const Incident &incident, const Agenda &agenda)
{
    return listed(incident, agenda, &SeriesKey::benchmark, 3, true);
}

std::string affectedMetrics(const Incident &incident, const Agenda &agenda)
{
    return listed(incident, agenda, &SeriesKey::metric, 3);
}

std::string affectedMachines(const Incident &incident, const Agenda &agenda)
{
    return listed(incident, agenda, &SeriesKey::machine, 3);
}

std::string culpritOf(const Incident &incident, const Timeline &timeline)
{
    const Commit &commit = timeline.at(incident.commit);
    if (!incident.blamedCommit.empty())
        return "moved to " + shortName(incident.blamedCommit);
    if (incident.isDrift)
        return "a drift over " + counted(incident.suspectCount, "commit");
    if (!incident.likelyCommit.empty()) {
        const Commit &likely = incident.suspects.front().commit;
        return fmt::format("{}{}  {}", incident.suspectCount > 1 ? "likely " : "",
                           shortName(likely.name), likely.subject);
    }
    if (incident.cause == Cause::Environment
        || (incident.cause && incident.suspectCount == 1 && timeline.order() == Order::Source))
        return "first seen at " + shortName(commit.name);
    if (timeline.order() != Order::Source)
        return std::string(
            trimmed(fmt::format("first seen at {}  {}", shortName(commit.name), commit.subject)));
    if (incident.suspectCount > 1)
        return fmt::format("one of {} up to {}", counted(incident.suspectCount, "commit"),
                           shortName(commit.name));
    return fmt::format("{}  {}", shortName(commit.name), commit.subject);
}

std::string stateOf(const Incident &incident, const Agenda &agenda)
{
    if (incident.ruling && (incident.isClosed || !incident.isRecovered))
        return std::string(nameOf(agenda.decisions[*incident.ruling].action));
    if (incident.isRecovered)
        return "recovered";
    if (incident.isClosed)
        return "accepted as its golden";
    if (incident.isRetired)
        return "no longer measured";
    if (incident.isOfDip)
        return dipText(agenda.findings[incident.findings.front()]);
    if (incident.isMinor)
        return "minor";
    return std::ranges::all_of(
               incident.findings,
               [&](std::size_t index) { return agenda.findings[index].provisional; })
               ? "provisional"
               : "";
}

std::string describe(const UnstableSeries &unstable, const Timeline &timeline)
{
    return fmt::format("{} of {}{} is unstable: it flipped {} times between {} and {}, last at {}.",
                       unstable.key.metric, unstable.key.benchmark,
                       unstable.key.machine == defaultMachine ? "" : " on " + unstable.key.machine,
                       unstable.flipCount, formatValue(unstable.low, unstable.unit),
                       formatValue(unstable.high, unstable.unit),
                       shortName(timeline.at(unstable.lastFlip).name));
}

std::string filesOf(const Suspect &suspect)
{
    if (!suspect.files)
        return {};
    if (suspect.files->listed.empty())
        return "no file";
    const ChangedFile &first = suspect.files->listed.front();
    if (first.role() == FileRole::Documentation)
        return "documentation only";
    return suspect.files->count == 1
               ? first.path
               : fmt::format("{} and {} more", first.path, suspect.files->count - 1);
}

std::string describe(const Decision &decision)
{
    std::string text(decision.action == Action::Assign ? "assigned" : nameOf(decision.action));
    if (!decision.commit.empty())
        text += fmt::format(" ({})", shortName(decision.commit));
    text += fmt::format(" by {} on {}", decision.author, isoDate(decision.time));
    if (!decision.owner.empty())
        text += ", owner " + decision.owner;
    if (!decision.note.empty())
        text += ": " + decision.note;
    return decision.link.empty() ? text : text + " " + decision.link;
}

std::vector<std::string> goldenSettingsOf(const Incident &incident, const Agenda &agenda,
                                          const Catalog &catalog, const Goldens &goldens,
                                          bool addsNew)
{
    // Prefer the level of a step or a drift. A finding against a golden holds the latest value,
    // which later changes may have moved.
    std::map<SeriesId, double> levels;
    for (const std::size_t index : incident.findings) {
        const Finding &finding = agenda.findings[index];
        if (finding.type != FindingType::Golden || !levels.contains(finding.series))
            levels[finding.series] = finding.after;
    }
    std::vector<std::string> settings;
    for (const Series &series : catalog.series) {
        const auto level = levels.find(series.id);
        if (level == levels.end())
            continue;
        const Golden *golden = goldens.find(series);
        // Skip a golden that is already at or past this level, since it was moved for a later
        // change.
        if (golden ? directionOf(golden->value.value, level->second, series.better)
                         != incident.direction
                   : !addsNew)
            continue;
        settings.push_back(goldenSetting(golden ? goldens.nameOf(*golden) : series.key,
                                         goldenText(level->second, series)));
    }
    return settings;
}

std::string formatType(const Finding &finding)
{
    return fmt::format("{}{}{}", finding.isAdded ? "step, added by hand" : nameOf(finding.type),
                       finding.movedWithGolden ? ", accepted as its golden"
                       : finding.isClosed      ? ", closed"
                       : finding.isRetired     ? ", no longer measured"
                       : finding.isFlip        ? ", unstable"
                       : finding.isOfDip       ? ", " + std::string(dipText(finding))
                       : finding.provisional   ? ", provisional"
                                               : "",
                       finding.recoveredAt ? ", recovered" : "");
}

std::string ownerOf(const Incident &incident, const Agenda &agenda)
{
    const Decision *details = detailsOf(incident, agenda);
    return details ? details->owner : "";
}

} // namespace benchtrail
