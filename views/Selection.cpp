#include "views/Selection.h"

#include "views/Widgets.h"

#include <algorithm>

namespace benchtrail {

void Selection::setOverview(std::shared_ptr<const Overview> overview)
{
    const std::string benchmark = m_model ? m_model->benchmark : "";
    // Views may still point into the old one until they have heard of the new.
    const std::shared_ptr<const Overview> previous = std::exchange(m_overview, std::move(overview));
    m_model = nullptr;
    m_machine = nullptr;
    if (m_commit && !m_overview->timeline.indexOf(*m_commit))
        m_commit.reset();
    emit overviewChanged();

    if (const Model *same = findModel(benchmark))
        selectModel(*same);
    else if (!m_overview->findings.empty())
        selectFinding(m_overview->findings.front());
    else if (!m_overview->models.empty())
        selectModel(m_overview->models.front());
}

const Model *Selection::findModel(std::string_view benchmark) const
{
    const auto found = std::ranges::find(m_overview->models, benchmark, &Model::benchmark);
    return found == m_overview->models.end() ? nullptr : &*found;
}

void Selection::select(const Model &model, const ModelOnMachine &machine)
{
    if (m_machine == &machine)
        return;
    m_model = &model;
    m_machine = &machine;
    m_machineName = machine.machine;
    emit modelChanged();
}

void Selection::selectModel(const Model &model)
{
    const auto same = std::ranges::find(model.machines, m_machineName, &ModelOnMachine::machine);
    select(model, same == model.machines.end() ? model.machines.front() : *same);
}

void Selection::selectMachine(const ModelOnMachine &machine)
{
    select(*m_model, machine);
}

void Selection::selectFinding(const Finding &finding)
{
    const auto showsSeries = [&](const ModelOnMachine &machine) {
        return std::ranges::any_of(machine.series, [&](std::size_t index) {
            return m_overview->series[index].id == finding.series;
        });
    };
    // A compile metric is shown beside the cards of its target, perhaps under other names.
    if (!m_machine || !showsSeries(*m_machine)) {
        for (const Model &model : m_overview->models) {
            if (const auto machine = std::ranges::find_if(model.machines, showsSeries);
                machine != model.machines.end()) {
                select(model, *machine);
                break;
            }
        }
    }
    selectCommit(finding.commit);
}

void Selection::selectCommit(CommitId commit)
{
    if (std::exchange(m_commit, commit) != commit)
        emit commitChanged();
}

void Selection::setFilter(const QString &words)
{
    m_filterWords = words.split(' ', Qt::SkipEmptyParts);
    emit filterChanged();
}

bool Selection::passesFilter(const std::string &benchmark) const
{
    const QString name = qs(benchmark);
    return std::ranges::all_of(m_filterWords, [&](const QString &word) {
        return name.contains(word, Qt::CaseInsensitive);
    });
}

} // namespace benchtrail
