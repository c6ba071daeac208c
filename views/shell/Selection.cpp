#include "views/shell/Selection.h"

#include "model/answers/Overview.h"
#include "model/results/Timeline.h"

#include <QSignalBlocker>
#include <QStringList>

#include <algorithm>
#include <utility>

namespace benchtrail {

void Selection::setOverview(std::shared_ptr<const Overview> overview)
{
    // Views may still point into the old one until they have heard of the new.
    const std::shared_ptr<const Overview> previous = std::exchange(m_overview, std::move(overview));
    const auto isKnown = [this](CommitId commit) {
        return m_overview->timeline.indexOf(commit).has_value();
    };
    if (m_incident) {
        // A regrouping or new results change its id, but not its worst finding.
        const Finding &worst = previous->findings[m_incident->findings.front()];
        auto same = std::ranges::find(m_overview->incidents, m_incident->id, &Incident::id);
        if (same == m_overview->incidents.end()) {
            same = std::ranges::find_if(m_overview->incidents, [&](const Incident &incident) {
                return std::ranges::any_of(incident.findings, [&](std::size_t index) {
                    return m_overview->findings[index].series == worst.series
                           && m_overview->findings[index].commit == worst.commit;
                });
            });
        }
        if (same != m_overview->incidents.end())
            m_place.range = {same->previousCommit, same->commit};
        m_incident = same == m_overview->incidents.end() ? nullptr : &*same;
    }
    if (m_place.commit && !isKnown(*m_place.commit))
        m_place.commit.reset();
    if (m_place.range && !(isKnown(m_place.range->previous) && isKnown(m_place.range->commit)))
        m_place.range.reset();
    if (m_hovered && !isKnown(*m_hovered))
        m_hovered.reset();
    if (!m_overview->coverage.contains(m_scope.machine))
        m_scope.machine.clear();
    if (!model() && !m_overview->models.empty()) {
        const QSignalBlocker untilAllIsSet(this);
        selectModel(m_overview->models.front().benchmark);
        if (!m_overview->findings.empty())
            selectFinding(m_overview->findings.front());
    }
    applyScope();
    emit overviewChanged();
    emit scopeChanged();
    emit modelChanged();
    emit rangeChanged();
}

void Selection::goTo(const Place &place)
{
    const Timeline &timeline = m_overview->timeline;
    selectModel(place.benchmark, place.machine);
    if (place.commit && timeline.indexOf(*place.commit))
        selectCommit(*place.commit);
    selectRange(place.range && timeline.indexOf(place.range->previous)
                        && timeline.indexOf(place.range->commit)
                    ? place.range
                    : std::nullopt);
    show(place.screen);
}

void Selection::show(Screen screen)
{
    if (std::exchange(m_place.screen, screen) != screen)
        emit screenChanged();
}

std::optional<ModelChoice> Selection::choiceOf(const std::string &benchmark,
                                               const std::string &machine) const
{
    const std::vector<Model> &models = m_overview->models;
    const auto found = std::ranges::lower_bound(models, benchmark, {}, &Model::benchmark);
    if (found == models.end() || found->benchmark != benchmark)
        return std::nullopt;
    const auto same = std::ranges::find(found->machines, machine, &ModelOnMachine::machine);
    return ModelChoice{static_cast<std::size_t>(found - models.begin()),
                       same == found->machines.end()
                           ? 0
                           : static_cast<std::size_t>(same - found->machines.begin())};
}

const Model *Selection::model() const
{
    const std::optional<ModelChoice> choice = choiceOf(m_place.benchmark, m_place.machine);
    return choice ? &m_overview->models[choice->model] : nullptr;
}

void Selection::selectModel(const std::string &benchmark, const std::string &machine)
{
    const std::optional<ModelChoice> choice =
        choiceOf(benchmark, machine.empty() ? m_place.machine : machine);
    if (!choice)
        return;
    const std::string &chosen = m_overview->models[choice->model].machines[choice->machine].machine;
    if (benchmark == m_place.benchmark && chosen == m_place.machine)
        return;
    m_place.benchmark = benchmark;
    m_place.machine = chosen;
    emit modelChanged();
}

void Selection::selectModelOf(const Finding &finding)
{
    const auto showsSeries = [&](const ModelOnMachine &machine) {
        return std::ranges::any_of(machine.series, [&](std::size_t index) {
            return m_overview->series[index].id == finding.series;
        });
    };
    if (const auto choice = choiceOf(m_place.benchmark, m_place.machine);
        choice && showsSeries(m_overview->models[choice->model].machines[choice->machine]))
        return;
    // A compile metric is shown beside the cards of its target, perhaps under other names.
    for (const Model &model : m_overview->models) {
        if (const auto machine = std::ranges::find_if(model.machines, showsSeries);
            machine != model.machines.end())
            return selectModel(model.benchmark, machine->machine);
    }
}

void Selection::selectFinding(const Finding &finding)
{
    const auto holdsFinding = [&](const Incident &incident) {
        return std::ranges::any_of(incident.findings, [&](std::size_t index) {
            return &m_overview->findings[index] == &finding;
        });
    };
    const auto incident = std::ranges::find_if(m_overview->incidents, holdsFinding);
    selectModelOf(finding);
    selectCommit(finding.commit);
    m_incident = incident == m_overview->incidents.end() ? nullptr : &*incident;
    m_place.range = m_incident ? CommitRange{m_incident->previousCommit, m_incident->commit}
                               : CommitRange{finding.previousCommit, finding.commit};
    emit rangeChanged();
}

void Selection::selectIncident(const Incident &incident)
{
    const auto inScope = std::ranges::find_if(incident.findings, [this](std::size_t index) {
        return isInScope(m_overview->findings[index]);
    });
    if (!incident.findings.empty())
        selectFinding(
            m_overview->findings[inScope == incident.findings.end() ? incident.findings.front()
                                                                    : *inScope]);
    emit revealed();
}

void Selection::selectCommit(CommitId commit)
{
    const std::optional<CommitId> before = cursor();
    m_place.commit = commit;
    m_hovered.reset();
    if (before != commit)
        emit cursorChanged();
}

void Selection::selectRange(std::optional<CommitRange> range)
{
    if (range == m_place.range)
        return;
    m_place.range = range;
    m_incident = nullptr;
    emit rangeChanged();
}

void Selection::hover(std::optional<CommitId> commit)
{
    const std::optional<CommitId> before = cursor();
    m_hovered = commit;
    if (before != cursor())
        emit cursorChanged();
}

void Selection::setOverlaysMachines(bool overlays)
{
    m_overlaysMachines = overlays;
    emit modelChanged();
}

void Selection::setOverlaidBenchmarks(std::set<std::string> benchmarks)
{
    m_overlaid = std::move(benchmarks);
    emit modelChanged();
}

std::vector<ModelChoice> Selection::choices() const
{
    const std::optional<ModelChoice> selected = choiceOf(m_place.benchmark, m_place.machine);
    if (!selected)
        return {};
    std::vector<ModelChoice> all = {*selected};
    for (std::size_t machine = 0; m_overlaysMachines && machine < model()->machines.size();
         ++machine) {
        if (machine != selected->machine)
            all.push_back({selected->model, machine});
    }
    for (const std::string &benchmark : m_overlaid) {
        if (const auto choice = choiceOf(benchmark, m_place.machine); choice && choice != selected)
            all.push_back(*choice);
    }
    return all;
}

void Selection::setScope(Scope scope)
{
    const bool isOtherMachine = scope.machine != m_scope.machine;
    m_scope = std::move(scope);
    applyScope();
    emit scopeChanged();
    if (isOtherMachine)
        selectModel(m_place.benchmark, m_scope.machine);
}

void Selection::applyScope()
{
    m_scopeBegin = m_scope.days ? m_overview->timeline.startOfLastDays(*m_scope.days) : 0;
    m_modelsInScope.clear();
    m_seriesInScope.clear();
    const QStringList words = m_scope.words.split(' ', Qt::SkipEmptyParts);
    for (std::size_t index = 0; index < m_overview->models.size(); ++index) {
        const Model &model = m_overview->models[index];
        if (!std::ranges::all_of(words, [&](const QString &word) {
                return QString::fromStdString(model.benchmark).contains(word, Qt::CaseInsensitive);
            }))
            continue;
        for (std::size_t machine = 0; machine < model.machines.size(); ++machine) {
            if (!m_scope.machine.empty() && model.machines[machine].machine != m_scope.machine)
                continue;
            m_modelsInScope.push_back({index, machine});
            for (const std::size_t series : model.machines[machine].series)
                m_seriesInScope.insert(m_overview->series[series].id);
        }
    }
}

bool Selection::isInScope(const Finding &finding) const
{
    return m_seriesInScope.contains(finding.series)
           && m_overview->timeline.indexOf(finding.commit) >= m_scopeBegin;
}

bool Selection::isInScope(const Incident &incident) const
{
    return std::ranges::any_of(incident.findings, [this](std::size_t index) {
        return isInScope(m_overview->findings[index]);
    });
}

} // namespace benchtrail
