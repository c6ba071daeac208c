#include "app/gui/SweepController.h"

#include "app/gui/ProjectKeeper.h"
#include "app/workflows/comparing/Sweeping.h"
#include "views/shell/Shell.h"
#include "views/sweeps/SweepsScreen.h"

#include <algorithm>

namespace benchtrail {

SweepController::SweepController(Shell &window, ProjectKeeper &project)
    : m_window(window), m_project(project),
      m_families([&window](const QString &problem) { window.showNotice(problem); }),
      m_sweep([&window](const QString &problem) { window.sweepsScreen().showProblem(problem); })
{
    WindowState &state = window.state();
    connect(&state.catalog, &LiveSignal::changed, this, [this, &state] {
        m_families.abandon();
        m_sweep.abandon();
        state.families.set(nullptr);
    });
    connect(&state.requests, &Requests::findFamilies, this, &SweepController::findFamilies);
    connect(&state.requests, &Requests::sweep, this, &SweepController::sweep);
}

void SweepController::findFamilies()
{
    if (m_families.isBusy())
        return;
    m_families.start([this, catalog = m_window.state().catalog.shared()](Progress &) {
        return [this, families = std::make_shared<const Families>(familiesOf(catalog->series))] {
            m_window.state().families.set(families);
        };
    });
}

void SweepController::sweep(const SweepQuery &query)
{
    const WindowState &state = m_window.state();
    if (!state.families.shared())
        return; // the screen asks again once the families have been loaded
    std::set<SeriesId> series;
    for (const SweptFamily &family : state.families->swept) {
        if (family.name == query.family)
            std::ranges::copy_if(family.series, std::inserter(series, series.end()),
                                 [&](SeriesId id) { return state.selection.isInScope(id); });
    }
    m_sweep.start([this, opened = m_project.opened(), catalog = state.catalog.shared(), series,
                   query](Progress &progress) {
        std::vector<SweepPanel> panels =
            sweepSeries(opened.project, *catalog, series, query, progress);
        // A metric whose unit has changed has a panel for each unit. Show the one with most curves.
        const auto largest = std::ranges::max_element(
            panels, {}, [](const SweepPanel &panel) { return panel.curves.size(); });
        return [this, panel = panels.empty()
                                  ? nullptr
                                  : std::make_shared<const SweepPanel>(std::move(*largest))] {
            m_window.sweepsScreen().showPanel(panel);
        };
    });
}

} // namespace benchtrail
