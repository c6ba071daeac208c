#include "views/shell/Links.h"

#include "model/base/Error.h"
#include "model/base/Text.h"
#include "model/triage/Triage.h"
#include "views/shell/WindowState.h"
#include "views/widgets/Widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace benchtrail {

namespace {

const std::map<Screen, std::string> screenNames = {
    {Screen::Overview, "overview"}, {Screen::Models, "models"},   {Screen::Compare, "compare"},
    {Screen::Triage, "triage"},     {Screen::Collect, "collect"}, {Screen::Sources, "sources"},
    {Screen::Sweeps, "sweeps"}};

ViewLink linkOf(const WindowState &state)
{
    const Place &place = state.selection.place();
    const Scope &scope = state.selection.scope();
    const auto nameAt = [&](CommitId id) { return shortName(state.catalog->timeline.at(id).name); };
    ViewLink link{.screen = screenNames.contains(place.screen) ? screenNames.at(place.screen) : "",
                  .filter = scope.words.toStdString(),
                  .onlyMachine = scope.machine,
                  .days = scope.days ? std::to_string(*scope.days) : ""};
    if (place.screen == Screen::Models || place.screen == Screen::Triage) {
        link.model = place.benchmark;
        link.machine = place.machine;
        link.commit = place.commit ? nameAt(*place.commit) : "";
        if (const Incident *incident = state.focus.incident())
            link.incident = incident->id;
        else if (place.range)
            link.range = nameAt(place.range->previous) + ".." + nameAt(place.range->commit);
    } else if (place.screen == Screen::Compare) {
        link.base = place.comparison.base;
        link.head = place.comparison.head;
        link.against =
            place.comparison.against == Against::Main ? "" : nameOf(place.comparison.against);
        link.across = place.comparison.across ? place.comparison.across->text() : "";
    } else if (place.screen == Screen::Sweeps) {
        link.base = place.sweep.base;
        link.head = place.sweep.head;
        link.family = place.sweep.family;
        link.metric = place.sweep.metric;
        link.sweptKey = place.sweep.key;
        link.ratioKey = place.sweep.ratioKey;
    }
    return link;
}

Screen screenOf(const ViewLink &link)
{
    for (const auto &[screen, name] : screenNames) {
        if (name == link.screen)
            return screen;
    }
    if (!link.family.empty())
        return Screen::Sweeps;
    if (!link.head.empty() || !link.across.empty())
        return Screen::Compare;
    return (link.model + link.incident + link.commit + link.range).empty() ? Screen::Overview
                                                                           : Screen::Models;
}

CompareQuery comparisonOf(const ViewLink &link)
{
    CompareQuery query{link.base, link.head};
    for (const Against against : {Against::Tag, Against::Golden}) {
        if (link.against == nameOf(against))
            query.against = against;
    }
    if (!link.across.empty())
        query.across = parseAcross(link.across);
    return query;
}

} // namespace

std::string linkCommandOf(const WindowState &state)
{
    std::string command = "benchtrail open " + state.settings->openArguments;
    for (const std::string &argument : argumentsOf(linkOf(state)))
        command += " " + shellQuoted(argument);
    return command;
}

std::string followLink(const ViewLink &link, WindowState &state)
try {
    Selection &selection = state.selection;
    const Timeline &timeline = state.catalog->timeline;
    std::vector<std::string> lacking;
    const auto commitNamed = [&](const std::string &name) -> std::optional<CommitId> {
        for (const Commit &commit : timeline.commits()) {
            if (isSameCommit(name, commit.name) || std::ranges::count(commit.tags, name) > 0)
                return commit.id;
        }
        lacking.push_back("measured commit " + name);
        return std::nullopt;
    };
    const bool hasMachine = state.catalog->coverage.contains(link.onlyMachine);
    if (!hasMachine && !link.onlyMachine.empty())
        lacking.push_back("machine " + link.onlyMachine);
    selection.setScope({qs(link.filter), hasMachine ? link.onlyMachine : "",
                        link.days.empty() ? std::nullopt : std::optional(qs(link.days).toInt())});
    Screen screen = screenOf(link);
    const auto incident = std::ranges::find(state.agenda->incidents, link.incident, &Incident::id);
    if (incident != state.agenda->incidents.end()) {
        state.focus.selectIncident(*incident);
        // Triage lists only the current meeting's incidents, so show any other under Models.
        const auto since =
            selection.scope().days ? std::optional(selection.scopeBegin()) : std::nullopt;
        if (screen == Screen::Triage
            && std::ranges::count(incidentsOfMeeting(*state.agenda, timeline, since), &*incident)
                   == 0)
            screen = Screen::Models;
    } else if (!link.incident.empty()) {
        lacking.push_back("incident " + link.incident);
    }

    Place place = selection.place();
    place.screen = screen;
    if (!link.model.empty()) {
        place.benchmark = link.model;
        place.machine = link.machine;
        if (!selection.choiceOf(link.model, link.machine))
            lacking.push_back("model " + link.model);
        if (incident == state.agenda->incidents.end())
            place.range.reset();
    }
    if (!link.commit.empty())
        place.commit = commitNamed(link.commit);
    if (const std::size_t dots = link.range.find(".."); dots != std::string::npos) {
        const std::optional<CommitId> previous = commitNamed(link.range.substr(0, dots));
        if (const std::optional<CommitId> last = commitNamed(link.range.substr(dots + 2));
            previous && last)
            place.range = CommitRange{*previous, *last};
    }
    place.comparison = comparisonOf(link);
    place.sweep = {link.family, link.metric, link.sweptKey, link.ratioKey, link.base, link.head};
    selection.goTo(place);
    return lacking.empty()
               ? ""
               : fmt::format("This project has no {}. Sync may fetch what the link refers to.",
                             joined(lacking, ", and no "));
} catch (const InputError &error) {
    return error.what();
}

} // namespace benchtrail
