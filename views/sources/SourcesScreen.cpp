#include "views/sources/SourcesScreen.h"

#include "model/answers/ModelHistory.h"
#include "model/answers/Summaries.h"
#include "model/base/Text.h"
#include "model/base/Time.h"
#include "model/results/Commit.h"
#include "model/results/Model.h"
#include "model/results/Series.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/sources/BacktestPane.h"
#include "views/sources/SourceList.h"
#include "views/table/Cells.h"
#include "views/table/Table.h"
#include "views/table/TableModel.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QObject>
#include <QSplitter>
#include <QWidget>

#include <algorithm>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace benchtrail {

namespace {

std::string lastSeen(const Commit &commit)
{
    return commit.bestTime() ? isoDate(*commit.bestTime()) : shortName(commit.name);
}

Cell coverageCell(const Catalog &catalog, const Model &model, const std::string &machine,
                  const std::set<std::size_t> &stopped)
{
    const auto found = std::ranges::find(model.machines, machine, &ModelOnMachine::machine);
    if (found == model.machines.end())
        return {"–", theme().dimText, 0};
    const Series &series = catalog.series[found->series.front()];
    const auto points = static_cast<double>(series.pointCount);
    if (stopped.contains(found->series.front()))
        return {"× until " + lastSeen(catalog.timeline.at(*series.latestCommit)),
                theme().regression, points};
    return {withThousands(static_cast<long long>(series.pointCount)), {}, points};
}

/// Models that some machine lacks come first.
void showCoverage(Table &table, const Context &context)
{
    const std::shared_ptr<const Catalog> catalog = context.catalog.shared();
    std::set<std::string> machineSet;
    for (const Model &model : catalog->models) {
        for (const ModelOnMachine &machine : model.machines)
            machineSet.insert(machine.machine);
    }
    std::vector<const Model *> models;
    for (const ModelChoice &choice : context.selection.modelsInScope()) {
        if (models.empty() || models.back() != &catalog->models[choice.model])
            models.push_back(&catalog->models[choice.model]);
    }
    std::stable_partition(models.begin(), models.end(), [&](const Model *model) {
        return model->machines.size() < machineSet.size();
    });
    std::vector<Column> columns = {{"Benchmark", Qt::AlignLeft, 1}};
    for (const std::string &machine : machineSet)
        columns.push_back({qs(elided(machine, 28)), Qt::AlignRight, 0, 0, qs(machine)});
    const std::vector<std::size_t> stopped = stoppedSeries(*catalog);
    table.setColumns(std::move(columns));
    table.setRows({models.size(),
                   [catalog, models, machineSet,
                    isStopped = std::set(stopped.begin(), stopped.end())](std::size_t row) {
                       std::vector<Cell> cells = {nameCell(models[row]->benchmark)};
                       for (const std::string &machine : machineSet)
                           cells.push_back(
                               coverageCell(*catalog, *models[row], machine, isStopped));
                       return cells;
                   }},
                  "No benchmark matches the machine and filter chosen above.");
}

void showSilence(Table &table, const Context &context)
{
    const std::shared_ptr<const Catalog> catalog = context.catalog.shared();
    const std::vector<QuietMachine> machines = quietMachines(*catalog);
    const std::vector<std::size_t> series = stoppedSeries(*catalog);
    table.setRows({machines.size() + series.size(),
                   [catalog, machines, series](std::size_t row) -> std::vector<Cell> {
                       const Series *one = row < machines.size()
                                               ? nullptr
                                               : &catalog->series[series[row - machines.size()]];
                       const CommitId last = one ? *one->latestCommit : machines[row].lastCommit;
                       const auto missed =
                           static_cast<long long>(catalog->timeline.mainLine().size() - 1
                                                  - catalog->timeline.indexOf(last).value());
                       return {one ? nameCell(one->key.benchmark)
                                   : Cell{"The whole runner", theme().regression},
                               {one ? one->key.metric : ""},
                               {one ? one->key.machine : machines[row].machine},
                               {lastSeen(catalog->timeline.at(last))},
                               {withThousands(missed), {}, static_cast<double>(missed)}};
                   }},
                  "Every runner and every series reports as often as it used to.");
}

} // namespace

QWidget *makeSourcesScreen(Context &context, const Live<std::vector<SourceState>> &sources,
                           const Live<Backtest> &backtest)
{
    auto *list = new SourceList(context, sources);
    auto *coverage = new Table(context, "Coverage");
    auto *silence = new Table(context, "Stopped reporting",
                              {{"What", Qt::AlignLeft, 1},
                               {"Metric"},
                               {"Machine", Qt::AlignLeft, 4},
                               {"Last value"},
                               {"Commits ago", Qt::AlignRight, 0, 0,
                                "A runner or series is listed once it has been silent for three "
                                "times its longest recent gap."}});
    QSplitter *below = makeSplitter(
        "sources-coverage", Qt::Horizontal,
        {makeColumn({makeBar({makeLabel(Look::Heading, "Coverage"),
                              makeLabel(Look::Dim, "Commits measured on each machine; – for none"),
                              stretch}),
                     coverage},
                    coverage),
         makeColumn({makeBar({makeLabel(Look::Heading, "Stopped reporting"), stretch}), silence},
                    silence)},
        {5000, 5000});
    QWidget *screen =
        makeSplitter("sources-panes", Qt::Vertical,
                     {list, below, makeBacktestPane(context, backtest)}, {2500, 4300, 3200});
    screen->setFocusProxy(list);
    QObject::connect(&context.selection, &Selection::scopeChanged, screen,
                     whenVisible(screen, [&context, coverage, silence] {
                         showCoverage(*coverage, context);
                         showSilence(*silence, context);
                     }));
    return screen;
}

} // namespace benchtrail
