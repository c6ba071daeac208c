#include "app/cli/TriageOutput.h"

#include "app/workflows/triage/IncidentFacts.h"
#include "model/base/Text.h"
#include "model/report/IncidentText.h"
#include "model/report/JsonReport.h"
#include "model/report/JsonWriter.h"
#include "model/report/PublishedJson.h"
#include "model/report/Summary.h"
#include "model/report/TextReport.h"
#include "model/report/TextTable.h"
#include "model/results/Commit.h"
#include "model/results/Numbers.h"
#include "model/triage/Finding.h"
#include "model/triage/Triage.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace benchtrail {

namespace {

/// Machines that measure different commits see one change at different commits, so a commit is
/// named only if all the series share it.
std::string subjectsText(const Decision &decision)
{
    const auto &first = decision.subjects.front();
    const bool isOneCommit = std::ranges::all_of(
        decision.subjects, [&](const auto &subject) { return subject.commit == first.commit; });
    return fmt::format("{}{}, {} {}", counted(decision.subjects.size(), "series", "series"),
                       isOneCommit ? fmt::format(" at {}", shortName(first.commit)) : "",
                       decision.subjects.size() == 1 ? "of" : "such as", first.key.benchmark);
}

} // namespace

void printIncidents(std::span<const Incident *const> incidents, const Overview &overview,
                    Store &store, Console &console)
{
    TextTable table({{"incident"},
                     {"worst", Align::Right},
                     {"models"},
                     {"machines"},
                     {"state"},
                     {"owner"},
                     {"cause"},
                     {"commit"}});
    for (const Incident *incident : incidents) {
        const Finding &worst = overview.agenda.findings[incident->findings.front()];
        const std::optional<CommitId> fix =
            proposedFix(*incident, overview.agenda, overview.catalog.timeline);
        const std::string state =
            fix ? "fixed by " + shortName(overview.catalog.timeline.at(*fix).name) + "?"
                : stateOf(*incident, overview.agenda);
        const Incident described = describeIncident(store, overview.catalog, overview.agenda,
                                                    overview.settings.rules, *incident);
        table.addRow({{incident->id},
                      {formatChange(worst.before, worst.after, worst.unit),
                       incident->isOpen()                              ? Tone::Bad
                       : incident->direction == Direction::Improvement ? Tone::Good
                                                                       : Tone::Dim},
                      {affectedModels(*incident, overview.agenda)},
                      {affectedMachines(*incident, overview.agenda)},
                      {state.empty() && incident->isOpen() ? "open" : state},
                      {ownerOf(*incident, overview.agenda)},
                      {std::string(nameOf(described.cause.value()))},
                      {elided(culpritOf(described, overview.catalog.timeline), 70), Tone::Dim}});
    }
    console.out()
        << (overview.agenda.incidents.empty()
                ? "There are no incidents. `benchtrail sync` imports what is new.\n"
            : incidents.empty()
                ? "Nothing is new or open. `benchtrail triage --all` lists every incident.\n"
                : table.render(console.colour()));
    if (!overview.agenda.unstable.empty())
        console.out() << '\n' << unstableText(overview.agenda.unstable, overview.catalog.timeline);
    if (overview.settings.isSynthetic)
        console.note(syntheticNotice);
}

void printIncidentsAsJson(std::span<const Incident *const> incidents, const Overview &overview,
                          Store &store, Console &console)
{
    JsonWriter json(console.out());
    json.field("synthetic", overview.settings.isSynthetic);
    json.list("incidents", [&] {
        for (const Incident *incident : incidents) {
            json.entry([&] {
                writeFields(json,
                            describeIncident(store, overview.catalog, overview.agenda,
                                             overview.settings.rules, *incident),
                            overview.catalog.timeline);
                const std::optional<CommitId> fix =
                    proposedFix(*incident, overview.agenda, overview.catalog.timeline);
                json.field("proposed_fix",
                           fix ? std::optional(overview.catalog.timeline.at(*fix).name)
                               : std::nullopt);
                json.field("ruling", incident->ruling ? std::optional(nameOf(
                                         overview.agenda.decisions[*incident->ruling].action))
                                                      : std::nullopt);
                const std::string owner = ownerOf(*incident, overview.agenda);
                json.field("owner", nullIfEmpty(owner));
                if (incident->ruling)
                    json.object("decision", [&] {
                        writeFields(json, overview.agenda.decisions[*incident->ruling]);
                    });
            });
        }
    });
    json.list("findings", [&] {
        for (const Finding &finding : overview.agenda.findings)
            json.entry([&] { writeFields(json, finding, overview.catalog.timeline); });
    });
    writeUnstable(json, overview.agenda.unstable, overview.catalog.timeline);
    json.finish();
}

void printDecisions(std::span<const Decision> decisions, bool isJson, Console &console)
{
    if (!isJson) {
        for (const Decision &decision : decisions) {
            const std::string what =
                decision.subjects.empty() ? decision.undoes : subjectsText(decision);
            console.out() << printable(fmt::format("{}  {}{}", decision.uuid, describe(decision),
                                                   what.empty() ? "" : "  [" + what + "]"))
                          << '\n';
        }
        return;
    }
    JsonWriter json(console.out());
    json.list("decisions", [&] {
        for (const Decision &decision : decisions)
            json.entry([&] { writeFields(json, decision); });
    });
    json.finish();
}

void printMarkdown(const std::string &markdown, bool isJson, Console &console)
{
    if (!isJson) {
        console.out() << markdown;
        return;
    }
    JsonWriter json(console.out());
    json.field("markdown", markdown);
    json.finish();
}

} // namespace benchtrail
