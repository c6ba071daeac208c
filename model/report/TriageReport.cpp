#include "model/report/TriageReport.h"

#include "model/answers/Summaries.h"
#include "model/base/Text.h"
#include "model/report/IncidentText.h"
#include "model/report/MarkdownText.h"
#include "model/report/Summary.h"
#include "model/report/Why.h"
#include "model/results/Addresses.h"
#include "model/results/Commit.h"
#include "model/results/Numbers.h"
#include "model/results/Timeline.h"
#include "model/triage/Decision.h"
#include "model/triage/Finding.h"
#include "model/triage/Triage.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <vector>

namespace benchtrail {

namespace {

constexpr std::size_t findingsListed = 20;

std::string commitsOf(const Incident &incident, const Timeline &timeline)
{
    const Commit &commit = timeline.at(incident.commit);
    if (!incident.blamedCommit.empty())
        return commitReference(incident.blamedCommit) + ", as moved by hand";
    if (!incident.likelyCommit.empty()) {
        const Commit &likely = incident.suspects.front().commit;
        return fmt::format("{}{}{}", incident.suspectCount > 1 ? "likely " : "",
                           commitReference(likely.name),
                           likely.subject.empty() ? "" : " " + codeSpan(likely.subject));
    }
    if (incident.isDrift || incident.suspectCount > 1 || timeline.order() != Order::Source)
        return fmt::format("{}{} to {}", incident.isDrift ? "a drift from " : "after ",
                           commitReference(timeline.at(incident.previousCommit).name),
                           commitReference(commit.name));
    return "first seen at " + commitReference(commit.name);
}

/// Returns the incident's cause, with the first piece of evidence for it unless the cause is code.
std::string causeText(const Incident &incident)
{
    const Cause cause = incident.cause.value_or(Cause::Unknown);
    const auto evidence = std::ranges::find_if(incident.evidence, [cause](const Evidence &one) {
        return causeOf(one.kind) == cause && one.kind != EvidenceKind::PartOfFamily;
    });
    return fmt::format("{}{}", nameOf(cause),
                       evidence == incident.evidence.end() || cause == Cause::Code
                           ? ""
                           : ": " + markdownText(evidence->reading));
}

/// Makes a web address a link only if none of its characters could be read as Markdown.
std::string linkText(const std::string &link)
{
    return isWebAddress(link) && link.find_first_of("<> |`\\\r\n") == std::string::npos
               ? "<" + link + ">"
               : markdownText(link);
}

std::string rulingText(const Incident &incident, const Agenda &agenda, const Timeline &timeline)
{
    const std::optional<CommitId> fix = proposedFix(incident, agenda, timeline);
    const std::string recovery =
        fix ? "recovered at " + commitReference(timeline.at(*fix).name) : "";
    if (!incident.ruling)
        return fix ? recovery : incident.isOpen() ? "**undecided**" : stateOf(incident, agenda);
    const Decision &decision = agenda.decisions[*incident.ruling];
    std::vector<std::string> parts = {
        fmt::format("**{}**{}", nameOf(decision.action),
                    decision.commit.empty() ? ""
                                            : (decision.action == Action::Fixed ? " by " : " of ")
                                                  + commitReference(decision.commit))};
    for (const std::string &part :
         {recovery, markdownText(decision.note), linkText(decision.link)}) {
        if (!part.empty())
            parts.push_back(part);
    }
    return joined(parts, "; ");
}

std::string tableOf(std::span<const Incident *const> incidents, Direction direction,
                    const Agenda &agenda, const Timeline &timeline)
{
    std::string rows;
    for (const Incident *incident : incidents) {
        const Finding &worst = agenda.findings[incident->findings.front()];
        if (incident->direction != direction)
            continue;
        rows += tableRow({markdownText(formatChange(worst.before, worst.after, worst.unit)),
                          affectedModelsInMarkdown(*incident, agenda),
                          markdownText(affectedMetrics(*incident, agenda)),
                          markdownText(affectedMachines(*incident, agenda)), causeText(*incident),
                          commitsOf(*incident, timeline), rulingText(*incident, agenda, timeline),
                          markdownText(ownerOf(*incident, agenda))});
    }
    return rows.empty()
               ? "None.\n"
               : tableRow({"Worst", "Models", "Metrics", "Machines", "Cause", "Commit", "Decision",
                           "Owner"})
                     + tableRow({"--:", ":--", ":--", ":--", ":--", ":--", ":--", ":--"}) + rows;
}

/// Returns the "Why" section, or an empty string if no incident has kernels on both sides.
std::string whysOf(std::span<const Incident *const> incidents, const Agenda &agenda,
                   const Timeline &timeline)
{
    std::string items;
    for (const Incident *incident : incidents) {
        if (const std::string why = whyOf(incident->explanations); !why.empty())
            items += fmt::format("- {}, at {}: {}\n", affectedModelsInMarkdown(*incident, agenda),
                                 commitReference(timeline.at(incident->commit).name), why);
    }
    return items.empty() ? "" : "\n## Why\n\n" + items;
}

std::string ownersOf(std::span<const Incident *const> incidents, const Agenda &agenda)
{
    std::map<std::string, std::vector<std::string>> owned;
    for (const Incident *incident : incidents) {
        if (const std::string owner = ownerOf(*incident, agenda); !owner.empty())
            owned[owner].push_back(
                fmt::format("{} ({})", affectedModelsInMarkdown(*incident, agenda),
                            incident->ruling ? nameOf(agenda.decisions[*incident->ruling].action)
                                             : "undecided"));
    }
    std::string text;
    for (const auto &[owner, items] : owned)
        text += fmt::format("- {}: {}\n", markdownText(owner), joined(items, ", "));
    return text.empty() ? "Nobody took an incident.\n" : text;
}

std::string silenceOf(const Catalog &catalog)
{
    std::string text;
    for (const QuietMachine &quiet : quietMachines(catalog))
        text += fmt::format("- {} has been quiet for {}, since {}.\n", codeSpan(quiet.machine),
                            counted(quiet.missedCommits, "commit"),
                            commitReference(catalog.timeline.at(quiet.lastCommit).name));
    if (const std::size_t stopped = stoppedSeries(catalog).size(); stopped > 0)
        text += fmt::format("- {} stopped, on runners that still report others.\n",
                            counted(stopped, "series has", "series have"));
    return text.empty() ? "All are reporting.\n" : text;
}

} // namespace

std::string minutesMarkdown(const ProjectSettings &settings, const Catalog &catalog,
                            const Agenda &agenda, const MinutesFacts &facts)
{
    const Timeline &timeline = catalog.timeline;
    std::vector<const Incident *> incidents(facts.incidents.size());
    std::ranges::transform(facts.incidents, incidents.begin(),
                           [](const Incident &incident) { return &incident; });
    const std::optional<std::size_t> meeting = lastMeeting(agenda);
    const auto count = [&](const auto &condition) {
        return static_cast<std::size_t>(std::ranges::count_if(incidents, condition));
    };
    std::vector<std::string> blocks = {
        fmt::format("# Triage of {}, {}\n", markdownText(settings.name), isoDate(facts.date))};
    if (settings.isSynthetic)
        blocks.push_back(fmt::format("> {}\n", syntheticNotice));
    if (catalog.uncheckedRuns > 0)
        blocks.push_back(
            fmt::format("> VALIDATION SKIPPED for {}.\n", counted(catalog.uncheckedRuns, "run")));
    blocks.push_back(fmt::format(
        "{} {}. {}: {} decided in this meeting, {} still open.{}\n",
        counted(timeline.mainLine().size() - agendaBegin(agenda, timeline), "measured commit"),
        meeting ? "since the meeting of " + isoDate(agenda.decisions[*meeting].time)
                : "in the last 14 days of data",
        counted(incidents.size(), "incident"),
        count([&](const Incident *incident) { return incident->ruling > meeting; }),
        count([](const Incident *incident) { return incident->isOpen(); }),
        facts.latencyRatio ? fmt::format(" Overall latency over that time: {} (geometric mean).",
                                         formatPercent(*facts.latencyRatio - 1))
                           : ""));
    blocks.insert(blocks.end(),
                  {"## Regressions\n", tableOf(incidents, Direction::Regression, agenda, timeline),
                   "## Improvements\n",
                   tableOf(incidents, Direction::Improvement, agenda, timeline)
                       + whysOf(incidents, agenda, timeline),
                   "## Owners\n", ownersOf(incidents, agenda), "## Runners\n", silenceOf(catalog)});
    if (!agenda.unstable.empty())
        blocks.emplace_back("## Unstable series\n\n");
    for (const UnstableSeries &unstable : agenda.unstable)
        blocks.back() += "- " + markdownText(describe(unstable, timeline)) + "\n";
    if (!facts.pictures.empty())
        blocks.emplace_back("## Plots\n");
    for (const Incident *incident : incidents) {
        if (const auto picture = facts.pictures.find(incident->id); picture != facts.pictures.end())
            blocks.push_back(fmt::format("{}, {}\n\n![](<{}>)\n",
                                         affectedModelsInMarkdown(*incident, agenda),
                                         commitsOf(*incident, timeline), picture->second));
    }
    return joined(blocks, "\n");
}

std::string bugReportMarkdown(const Incident &incident, const ProjectSettings &settings,
                              const Timeline &timeline, const Agenda &agenda,
                              const std::string &command)
{
    const Finding &worst = agenda.findings[incident.findings.front()];
    const std::string &good = timeline.at(worst.previousCommit).name;
    const std::string &bad = timeline.at(worst.commit).name;
    std::vector<std::string> blocks = {
        fmt::format("### {} {} in {} of {} on {}\n",
                    markdownText(formatChange(worst.before, worst.after, worst.unit)),
                    nameOf(incident.direction), markdownText(worst.key.metric),
                    codeSpan(worst.key.benchmark), codeSpan(worst.key.machine))};
    if (settings.isSynthetic)
        blocks.push_back(fmt::format("> {}\n", syntheticNotice));
    const auto whole = [](const std::string &name) {
        return looksLikeHash(name) ? name : codeSpan(name);
    };
    blocks.push_back(fmt::format("- Last measured before: {}\n- First measured after: {}\n",
                                 whole(good), whole(bad)));
    blocks.back() += fmt::format("- Cause: {}\n", nameOf(incident.cause.value_or(Cause::Unknown)));
    if (!incident.likelyCommit.empty())
        blocks.back() += "- Likely commit: " + whole(incident.likelyCommit) + "\n";
    if (incident.ruling || incident.isOfDip || incident.isMinor)
        blocks.back() += "- Triage: " + rulingText(incident, agenda, timeline) + "\n";
    for (const Evidence &evidence : incident.evidence)
        blocks.back() += "- " + markdownText(evidence.reading) + "\n";
    const std::string why = whyOf(incident.explanations);
    if (!why.empty())
        blocks.push_back(fmt::format("**Why:** {}\n", why));

    std::string table = tableRow({"Model", "Metric", "Machine", "Before → after", "Change"})
                        + tableRow({":--", ":--", ":--", "--:", "--:"});
    for (const std::size_t index :
         std::span(incident.findings).first(std::min(incident.findings.size(), findingsListed))) {
        const Finding &finding = agenda.findings[index];
        table += tableRow(
            {codeSpan(finding.key.benchmark),
             markdownText(finding.key.metric
                          + (finding.type == FindingType::Golden ? " (against its golden)" : "")),
             markdownText(finding.key.machine),
             markdownText(formatTransition(finding.before, finding.after, finding.unit)),
             markdownText(formatChange(finding.before, finding.after, finding.unit))
                 + (std::ranges::count(incident.placedFindings(), index) > 0
                        ? ""
                        : ", first seen at " + commitReference(timeline.at(finding.commit).name))});
    }
    blocks.push_back(incident.findings.size() > findingsListed ? fmt::format(
                         "{}\nAnd {} more.\n", table, incident.findings.size() - findingsListed)
                                                               : table);
    if (timeline.order() != Order::Source && incident.blamedCommit.empty()) {
        blocks.emplace_back("The order of commits is unverified, and those in between are unknown. "
                            "Import with `--source REPO` to list the suspects.\n");
    } else if (!incident.isDrift) {
        blocks.push_back(fmt::format("{}:\n\n", counted(incident.suspectCount, "suspect commit")));
        for (const Suspect &suspect : incident.suspects)
            blocks.back() += fmt::format(
                "- {}{}{}{}\n", commitReference(suspect.commit.name),
                suspect.commit.subject.empty() ? "" : " " + codeSpan(suspect.commit.subject),
                suspect.commit.author.empty() ? "" : ", by " + markdownText(suspect.commit.author),
                suspect.files ? " (" + markdownText(filesOf(suspect)) + ")" : "");
    }
    const std::string ends = fmt::format("{} {}", shellQuoted(good), shellQuoted(bad));
    std::string commands =
        fmt::format("# Compare just those two commits, on the machines that measured both\n"
                    "# (the table above shows levels over several commits):\n"
                    "benchtrail compare {0}\n"
                    "# Build and measure both again, with a suite from the config:\nbenchtrail ab "
                    "{0} --only={1}",
                    ends, shellQuoted(printable(worst.key.benchmark)));
    if (!why.empty())
        commands +=
            "\n# What changed in the kernels:\nbenchtrail explain " + shellQuoted(incident.id);
    if (!command.empty())
        commands += "\n# The benchmark itself, at each of the two:\n" + printable(command);
    blocks.push_back("To reproduce:\n\n" + codeBlock(commands));
    return joined(blocks, "\n");
}

} // namespace benchtrail
