#include "app/cli/TriageOutput.h"

#include "model/base/Text.h"
#include "model/report/IncidentText.h"
#include "model/report/JsonReport.h"
#include "model/report/JsonWriter.h"
#include "model/report/Numbers.h"
#include "model/report/PublishedJson.h"
#include "model/report/Summary.h"
#include "model/report/TextTable.h"
#include "model/results/Commit.h"
#include "model/store/IncidentFacts.h"
#include "model/triage/Finding.h"
#include "model/triage/Triage.h"

#include <fmt/format.h>

#include <optional>

namespace benchtrail {

void printIncidents(std::span<const Incident *const> incidents, const Overview &overview,
                    Console &console)
{
    TextTable table({{"incident"},
                     {"worst", Align::Right},
                     {"models"},
                     {"machines"},
                     {"state"},
                     {"owner"},
                     {"cause"}});
    for (const Incident *incident : incidents) {
        const Finding &worst = overview.findings[incident->findings.front()];
        const std::optional<CommitId> fix = proposedFix(*incident, overview);
        const std::string state =
            fix ? "fixed by " + shortName(overview.timeline.at(*fix).name) + "?"
                : stateOf(*incident, overview);
        table.addRow({{incident->id},
                      {formatChange(worst.before, worst.after, worst.unit),
                       incident->isOpen()                              ? Tone::Bad
                       : incident->direction == Direction::Improvement ? Tone::Good
                                                                       : Tone::Dim},
                      {affectedModels(*incident, overview)},
                      {affectedMachines(*incident, overview)},
                      {state.empty() && incident->isOpen() ? "open" : state},
                      {incident->ruling ? overview.decisions[*incident->ruling].owner : ""},
                      {elided(culpritOf(*incident, overview.timeline), 70), Tone::Dim}});
    }
    console.out()
        << (incidents.empty()
                ? "Nothing is new or open. `benchtrail triage --all` lists every incident.\n"
                : table.render(console.colour()));
    if (overview.isSynthetic)
        console.note(syntheticNotice);
}

void printIncidentsAsJson(std::span<const Incident *const> incidents, const Overview &overview,
                          Database &database, Console &console)
{
    JsonWriter json(console.out());
    json.field("synthetic", overview.isSynthetic);
    json.list("incidents", [&] {
        for (const Incident *incident : incidents) {
            json.entry([&] {
                writeFields(json, describeIncident(database, overview, *incident),
                            overview.timeline);
                const std::optional<CommitId> fix = proposedFix(*incident, overview);
                json.field("proposed_fix",
                           fix ? std::optional(overview.timeline.at(*fix).name) : std::nullopt);
                json.field("ruling", incident->ruling ? std::optional(
                                         nameOf(overview.decisions[*incident->ruling].action))
                                                      : std::nullopt);
                if (incident->ruling)
                    json.object("decision",
                                [&] { writeFields(json, overview.decisions[*incident->ruling]); });
            });
        }
    });
    json.list("findings", [&] {
        for (const Finding &finding : overview.findings)
            json.entry([&] { writeFields(json, finding, overview.timeline); });
    });
    json.finish();
}

void printDecisions(std::span<const Decision> decisions, bool isJson, Console &console)
{
    if (!isJson) {
        for (const Decision &decision : decisions) {
            const std::string what =
                decision.subjects.empty()
                    ? decision.undoes
                    : fmt::format("{} at {}, from {}",
                                  counted(decision.subjects.size(), "series", "series"),
                                  shortName(decision.subjects.front().commit),
                                  decision.subjects.front().key.benchmark);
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
