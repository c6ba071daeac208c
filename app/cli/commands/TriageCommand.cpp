#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/cli/TriageOutput.h"
#include "app/workflows/triage/Browse.h"
#include "app/workflows/triage/Deciding.h"
#include "app/workflows/triage/Minutes.h"
#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/config/Project.h"
#include "model/report/IncidentText.h"
#include "model/results/Commit.h"
#include "model/results/Series.h"
#include "model/store/Commits.h"
#include "model/store/SourceHistory.h"
#include "model/triage/Decision.h"
#include "model/triage/Incident.h"
#include "model/triage/Rulings.h"
#include "model/triage/Triage.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace benchtrail {

namespace {

struct TriageAction
{
    std::string_view name;
    /// The words that must follow the name.
    std::string_view operands;
    std::string_view help;
};

constexpr auto triageActions =
    std::to_array<TriageAction>({{"list", "", "show the agenda (the default)"},
                                 {"decide", "INCIDENT RULING", "record a ruling"},
                                 {"assign", "INCIDENT OWNER", "give an incident an owner"},
                                 {"merge", "INCIDENT OTHER", "join two incidents"},
                                 {"split", "INCIDENT GLOB", "split off the matching benchmarks"},
                                 {"move", "INCIDENT REV", "blame another commit"},
                                 {"add", "GLOB REV", "add a change that was not detected"},
                                 {"undo", "", "take back your last decision"},
                                 {"log", "", "list every decision"},
                                 {"report", "INCIDENT", "print a bug report in Markdown"},
                                 {"minutes", "", "print the minutes in Markdown"}});

class TriageCommand : public Command
{
public:
    Usage usage() override
    {
        std::vector<std::string> forms;
        forms.reserve(triageActions.size());
        for (const TriageAction &action : triageActions)
            forms.push_back(fmt::format(
                "{:<24}{}", fmt::format("{} {}", action.name, action.operands), action.help));
        return {
            "triage",
            "Review incidents, record decisions, and write meeting minutes",
            "An incident groups the changes that come from one event. The agenda lists the "
            "incidents that are new since the last meeting or still open. INCIDENT is an id from "
            "that list, or the incident's commit. RULING is investigating, accepted, noise, "
            "infrastructure, fixed or duplicate; all but investigating close the incident.",
            "benchtrail triage decide 3f9c2ab accepted --note 'needed for correctness'",
            {{"ACTION", "", joined(forms, "\n"), &m_words},
             {"--all", "", "With list: show every incident, not only the agenda", &m_listsAll},
             {"--since", "REV|DATE",
              "With list: show only the incidents after this commit, or from this day on",
              &m_since},
             {"--owner", "NAME", "With decide: the person responsible for the incident",
              &m_details.owner},
             {"--note", "TEXT", "A note to save with the decision, such as the reason for it",
              &m_details.note},
             {"--link", "URL",
              "With decide or assign: a link to the incident's issue in your tracker",
              &m_details.link},
             {"--of", "INCIDENT",
              "With the ruling duplicate: the incident that this one duplicates", &m_original},
             {"--by", "REV", "With the ruling fixed: the commit that fixed the incident",
              &m_details.commit},
             {"--metric", "GLOB",
              "With split or add: select only the metrics that match this pattern", &m_metrics},
             {"--machine", "GLOB",
              "With split or add: select only the machines that match this pattern", &m_machines},
             {"--author", "NAME",
              "The name to record as the decision's author. The default is git's user.name",
              &m_author},
             {"-o,--output", "FILE",
              "With minutes: write the minutes to this file instead of printing them", &m_output},
             {"--pictures", "", "With minutes: also save plots, in the folder of the -o file",
              &m_hasPictures},
             {"--end", "",
              "With minutes: also end the meeting, so that the next agenda starts from here",
              &m_ends},
             jsonFlag(m_isJson)}};
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        if (m_words.empty())
            m_words = {"list"};
        const std::string &action = m_words.front();
        const auto *const known =
            std::ranges::find(triageActions, std::string_view(action), &TriageAction::name);
        if (known == triageActions.end())
            throw InputError(fmt::format(
                "triage has no action \"{}\". See `benchtrail triage --help`.", action));
        if (m_words.size()
            != (known->operands.empty() ? 1 : 1 + split(known->operands, ' ').size()))
            throw InputError(
                fmt::format("Write it as: benchtrail triage {} {}", action, known->operands));
        if (!m_since.empty() && action != "list")
            throw InputError("Only list takes --since.");
        const Project project = findProject(".", files);
        if (action == "minutes")
            return writeMinutes(project, console);

        Store store = openResults(project, console);
        const Overview overview = loadOverview(store, project);
        if (action == "list") {
            const std::vector<const Incident *> incidents = listed(overview, store);
            if (m_isJson)
                printIncidentsAsJson(incidents, overview, store, console);
            else
                printIncidents(incidents, overview, store, console);
        } else if (action == "log") {
            printDecisions(overview.agenda.decisions, m_isJson, console);
        } else if (action == "report") {
            printMarkdown(bugReport(store, overview.settings, overview.catalog, overview.agenda,
                                    incidentNamed(m_words[1], overview)),
                          m_isJson, console);
        } else {
            Decision decision = decisionFor(action, overview, store);
            if (!m_details.note.empty())
                decision.note = m_details.note;
            const Decision recorded = recordDecision(project, decision, m_author);
            printDecisions(std::array{recorded}, m_isJson, console);
            const std::vector<Decision> &earlier = overview.agenda.decisions;
            if (const auto undone = std::ranges::find(earlier, recorded.undoes, &Decision::uuid);
                undone != earlier.end())
                console.note("That takes back: " + describe(*undone));
            if (decision.action == Action::Accepted)
                offerGoldens(incidentNamed(m_words[1], overview), overview, console);
        }
        return ExitCode::Done;
    }

private:
    std::vector<const Incident *> listed(const Overview &overview, Store &store) const
    {
        const Timeline &timeline = overview.catalog.timeline;
        const std::optional<std::size_t> since =
            m_since.empty() ? std::nullopt
                            : std::optional(firstIndexSince(m_since, store, timeline));
        if (!m_listsAll)
            return incidentsOfMeeting(overview.agenda, timeline, since);
        std::vector<const Incident *> incidents;
        for (const Incident &incident : overview.agenda.incidents) {
            if (timeline.indexOf(incident.commit) >= since)
                incidents.push_back(&incident);
        }
        return incidents;
    }

    bool matches(const SeriesKey &key, const std::string &glob) const
    {
        return matchesGlob(glob, key.benchmark) && matchesGlob(m_metrics, key.metric)
               && matchesGlob(m_machines, key.machine);
    }

    Decision decisionFor(const std::string &action, const Overview &overview, Store &store) const
    {
        if (action == "undo")
            return {.action = Action::Undo};
        if (action == "add") {
            const std::optional<Commit> commit = findCommit(store, m_words[2]);
            if (!commit || !commit->onMain())
                throw InputError(m_words[2] + " is not a measured commit of the main line.");
            std::vector<Series> series;
            std::ranges::copy_if(
                overview.catalog.series, std::back_inserter(series), [this](const Series &one) {
                    return one.better != Better::None && matches(one.key, m_words[1]);
                });
            return addedStep(store, overview.catalog.timeline, series, commit->id);
        }
        const Incident &incident = incidentNamed(m_words[1], overview);
        if (action == "decide")
            return rulingFromArguments(incident, overview);
        if (action == "assign") {
            Decision decision =
                rulingOn(incident, Action::Assign, overview.agenda, overview.catalog.timeline);
            decision.owner = m_words[2];
            if (!m_details.link.empty())
                decision.link = m_details.link;
            return decision;
        }
        if (action == "merge")
            return mergeOf(incident, incidentNamed(m_words[2], overview), overview.agenda,
                           overview.catalog.timeline);
        if (action == "move")
            return moveOf(incident, m_words[2], overview.agenda, overview.catalog.timeline);
        std::vector<std::size_t> findings;
        std::ranges::copy_if(incident.findings, std::back_inserter(findings),
                             [&](std::size_t index) {
                                 return matches(overview.agenda.findings[index].key, m_words[2]);
                             });
        return splitOf(incident, findings, overview.agenda, overview.catalog.timeline);
    }

    Decision rulingFromArguments(const Incident &incident, const Overview &overview) const
    {
        const std::optional<Action> action = parseAction(m_words[2]);
        if (!action || std::ranges::count(rulings, *action) == 0)
            throw InputError(
                "A ruling is investigating, accepted, noise, infrastructure, fixed or duplicate.");
        if ((action == Action::Duplicate) == m_original.empty())
            throw InputError(
                "The ruling duplicate needs --of INCIDENT, and no other ruling takes it.");
        if (action != Action::Fixed && !m_details.commit.empty())
            throw InputError("Only fixed takes --by REV.");
        Decision decision = rulingOn(incident, *action, overview.agenda, overview.catalog.timeline);
        for (const auto field : {&Decision::owner, &Decision::link, &Decision::commit}) {
            if (!(m_details.*field).empty())
                decision.*field = m_details.*field;
        }
        if (action == Action::Duplicate) {
            const Incident &original = incidentNamed(m_original, overview);
            if (&original == &incident)
                throw InputError("An incident cannot be a duplicate of itself.");
            decision.commit = overview.catalog.timeline.at(original.commit).name;
        }
        return decision;
    }

    static void offerGoldens(const Incident &incident, const Overview &overview, Console &console)
    {
        std::string settings;
        for (const std::string &setting : goldenSettingsOf(
                 incident, overview.agenda, overview.catalog, overview.settings.goldens, false))
            settings += " --set=" + shellQuoted(setting);
        if (!settings.empty())
            console.note("To move the goldens too: benchtrail accept" + settings);
    }

    ExitCode writeMinutes(const Project &project, Console &console) const
    {
        if (m_hasPictures && m_output.empty())
            throw InputError(
                "--pictures needs -o FILE, because the pictures are saved beside that file.");
        const std::string minutes =
            draftMinutes(project, m_output, m_hasPictures ? Pictures::Yes : Pictures::No, console);
        if (!m_output.empty())
            writeFile(m_output, minutes);
        if (m_output.empty() || m_isJson)
            printMarkdown(minutes, m_isJson, console);
        else
            console.note("The minutes are in " + m_output);
        console.flush();
        if (m_ends)
            endMeeting(project, m_author);
        return ExitCode::Done;
    }

    std::vector<std::string> m_words;
    Decision m_details;
    std::string m_since;
    std::string m_original;
    std::string m_metrics = "*";
    std::string m_machines = "*";
    std::string m_author;
    std::string m_output;
    bool m_listsAll = false;
    bool m_hasPictures = false;
    bool m_ends = false;
    bool m_isJson = false;
};

} // namespace

std::unique_ptr<Command> makeTriageCommand()
{
    return std::make_unique<TriageCommand>();
}

} // namespace benchtrail
