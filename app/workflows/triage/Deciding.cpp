#include "app/workflows/triage/Deciding.h"

#include "app/workflows/project/Publish.h"
#include "app/workflows/triage/DecisionCopies.h"
#include "app/workflows/triage/IncidentFacts.h"
#include "model/answers/Provenance.h"
#include "model/base/Error.h"
#include "model/base/Time.h"
#include "model/report/TriageReport.h"
#include "model/results/Model.h"
#include "model/results/Run.h"
#include "model/results/Timeline.h"
#include "model/statistics/Statistics.h"
#include "model/store/Catalog.h"
#include "model/store/Commits.h"
#include "model/store/Decisions.h"
#include "model/store/PlotData.h"
#include "model/store/PointReader.h"
#include "model/store/SampleReader.h"
#include "model/triage/Finding.h"
#include "model/triage/Triage.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

namespace benchtrail {

namespace {

/// The level on each side of an added step is the median of at most this many points.
constexpr std::size_t pointsOfLevel = 5;

std::string lastDecisionOf(const std::string &author, std::span<const Decision> log)
{
    const std::vector<std::size_t> standing = standingDecisions(log);
    const auto last = std::find_if(standing.rbegin(), standing.rend(),
                                   [&](std::size_t index) { return log[index].author == author; });
    if (last == standing.rend())
        throw InputError(fmt::format("{} has no decision to undo.", author));
    return log[*last].uuid;
}

} // namespace

Decision recordDecision(const Project &project, Decision decision, const std::string &author)
{
    const std::string name = author.empty() ? currentUser(project) : author;
    Store store(project, IfMissing::Fail);
    Store::Writing writing(store);
    if (decision.action == Action::Undo && decision.undoes.empty())
        decision.undoes = lastDecisionOf(name, loadDecisions(store));
    if (!decision.commit.empty()) {
        const std::optional<Commit> commit = findCommit(store, decision.commit);
        if (!commit)
            throw InputError(fmt::format(
                "\"{}\" is not a known commit, tag or branch. Sync, or check the spelling.",
                decision.commit));
        decision.commit = commit->name;
    }
    useStatedNames(decision, store, project.config.rules);
    sign(decision, store, name);
    storeDecision(store, decision);
    StagedFile copy = stageCopy(project, decision);
    writing.commit();
    copy.commit();
    return decision;
}

Decision addedStep(Store &store, const Timeline &timeline, std::span<const Series> series,
                   CommitId commit)
{
    const std::size_t end = timeline.mainLine().size();
    const std::size_t at = std::min(timeline.indexOf(commit).value_or(end), end);
    const PointReader reader(store, timeline);
    Decision decision{.action = Action::Add};
    for (const Series &one : series) {
        const Trend before = reader.trendOf(one.id, 0, at);
        const Trend after = reader.trendOf(one.id, at, end);
        if (before.values.empty() || after.values.empty())
            continue;
        const Subject subject{
            one.key, timeline.at(before.commits.back()).name,
            timeline.at(after.commits.front()).name,
            median(Values(before.values).last(std::min(pointsOfLevel, before.values.size()))),
            median(Values(after.values).first(std::min(pointsOfLevel, after.values.size())))};
        if (subject.before == subject.after)
            continue;
        const Direction direction = directionOf(subject.before, subject.after, one.better);
        if (decision.subjects.empty())
            decision.direction = direction;
        if (direction == decision.direction)
            decision.subjects.push_back(subject);
    }
    if (decision.subjects.empty())
        throw InputError(
            "No such series has different values before and after that commit of the main line.");
    return decision;
}

std::string bugReport(Store &store, const ProjectSettings &settings, const Catalog &catalog,
                      const Agenda &agenda, const Incident &incident)
{
    const Finding &worst = agenda.findings[incident.findings.front()];
    Provenance provenance = loadProvenance(store, std::array{worst.series}, worst.commit);
    std::string command = provenance.resultTags[worst.series][tags::command];
    if (command.empty() && !provenance.runs.empty())
        command = provenance.runs.front().tags[tags::command];
    return bugReportMarkdown(describeIncident(store, catalog, agenda, settings.rules, incident),
                             settings, catalog.timeline, agenda, command);
}

void endMeeting(const Project &project, const std::string &author)
{
    Store store(project, IfMissing::Fail);
    const Timeline timeline = loadTimeline(store);
    recordDecision(project,
                   {.action = Action::EndMeeting,
                    .commit = timeline.mainLine().empty() ? "" : timeline.mainLine().back().name},
                   author);
}

} // namespace benchtrail
