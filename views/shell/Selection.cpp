#include "views/shell/Selection.h"

#include "model/base/Text.h"
#include "model/results/Timeline.h"

#include <QStringList>

#include <algorithm>
#include <utility>

namespace benchtrail {

void Selection::followCatalog()
{
    const auto isKnown = [this](CommitId commit) {
        return m_catalog->timeline.indexOf(commit).has_value();
    };
    if (m_place.commit && !isKnown(*m_place.commit))
        m_place.commit.reset();
    if (m_place.range && !(isKnown(m_place.range->previous) && isKnown(m_place.range->commit)))
        m_place.range.reset();
    if (m_hovered && !isKnown(*m_hovered))
        m_hovered.reset();
    if (!m_catalog->coverage.contains(m_scope.machine))
        m_scope.machine.clear();
    applyScope();
}

void Selection::goTo(const Place &place)
{
    const Timeline &timeline = m_catalog->timeline;
    selectModel(place.benchmark, place.machine);
    if (place.commit && timeline.indexOf(*place.commit))
        selectCommit(*place.commit);
    selectRange(place.range && timeline.indexOf(place.range->previous)
                        && timeline.indexOf(place.range->commit)
                    ? place.range
                    : std::nullopt);
    emit restored(place);
    show(place.screen);
}

void Selection::recordQuery(const CompareQuery &comparison)
{
    m_place.comparison = comparison;
    emit queryChanged();
}

void Selection::recordQuery(const SweepQuery &sweep)
{
    m_place.sweep = sweep;
    emit queryChanged();
}

void Selection::show(Screen screen)
{
    if (std::exchange(m_place.screen, screen) != screen)
        emit screenChanged();
}

std::optional<ModelChoice> Selection::choiceOf(const std::string &benchmark,
                                               const std::string &machine) const
{
    const std::vector<Model> &models = m_catalog->models;
    const auto found =
        std::ranges::lower_bound(models, benchmark, isNaturallyBefore, &Model::benchmark);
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
    return choice ? &m_catalog->models[choice->model] : nullptr;
}

void Selection::selectModel(const std::string &benchmark, const std::string &machine)
{
    const std::optional<ModelChoice> choice =
        choiceOf(benchmark, machine.empty() ? m_place.machine : machine);
    if (!choice)
        return;
    const std::string &chosen = m_catalog->models[choice->model].machines[choice->machine].machine;
    if (benchmark == m_place.benchmark && chosen == m_place.machine)
        return;
    m_place.benchmark = benchmark;
    m_place.machine = chosen;
    emit modelChanged();
}

void Selection::selectModelOf(SeriesId series)
{
    const auto showsSeries = [&](const ModelOnMachine &machine) {
        return std::ranges::any_of(machine.series, [&](std::size_t index) {
            return m_catalog->series[index].id == series;
        });
    };
    if (const auto choice = choiceOf(m_place.benchmark, m_place.machine);
        choice && showsSeries(m_catalog->models[choice->model].machines[choice->machine]))
        return;
    // Search by id rather than by name: a compile metric belongs to a GPU target, and is shown with
    // the models on that target's cards, whose names may differ.
    for (const Model &model : m_catalog->models) {
        if (const auto machine = std::ranges::find_if(model.machines, showsSeries);
            machine != model.machines.end())
            return selectModel(model.benchmark, machine->machine);
    }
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
    emit rangeChanged();
}

void Selection::hover(std::optional<CommitId> commit)
{
    const std::optional<CommitId> before = cursor();
    m_hovered = commit;
    if (before != cursor())
        emit cursorChanged();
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
    m_scopeBegin = m_scope.days ? m_catalog->timeline.startOfLastDays(*m_scope.days) : 0;
    m_modelsInScope.clear();
    m_seriesInScope.clear();
    const NameFilter filter = m_scope.filter();
    for (std::size_t index = 0; index < m_catalog->models.size(); ++index) {
        const Model &model = m_catalog->models[index];
        if (!filter.matches(model.benchmark,
                            m_catalog->series[model.machines.front().series.front()]))
            continue;
        for (std::size_t machine = 0; machine < model.machines.size(); ++machine) {
            if (!m_scope.machine.empty() && model.machines[machine].machine != m_scope.machine)
                continue;
            m_modelsInScope.push_back({index, machine});
            for (const std::size_t series : model.machines[machine].series)
                m_seriesInScope.insert(m_catalog->series[series].id);
        }
    }
}

bool Selection::isInScope(const Finding &finding) const
{
    return m_seriesInScope.contains(finding.series)
           && m_catalog->timeline.indexOf(finding.commit) >= m_scopeBegin;
}

} // namespace benchtrail
