#include "views/sources/SourcesScreen.h"

#include "model/answers/ModelHistory.h"
#include "model/answers/Overview.h"
#include "model/answers/Summaries.h"
#include "model/base/Text.h"
#include "model/base/Time.h"
#include "model/results/Commit.h"
#include "model/results/Model.h"
#include "model/results/Series.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/sources/SourceList.h"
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

Cell coverageCell(const Overview &overview, const Model &model, const std::string &machine,
                  const std::set<std::size_t> &stopped)
{
    const auto found = std::ranges::find(model.machines, machine, &ModelOnMachine::machine);
    if (found == model.machines.end())
        return {"–", theme().dimText, 0};
    const Series &series = overview.series[found->series.front()];
    const auto points = static_cast<double>(series.pointCount);
    if (stopped.contains(found->series.front()))
        return {"× until " + lastSeen(overview.timeline.at(*series.latestCommit)),
                theme().regression, points};
    return {withThousands(static_cast<long long>(series.pointCount)), {}, points};
}

/// Models that some machine lacks come first.
void showCoverage(Table &table, const Selection &selection)
{
    const std::shared_ptr<const Overview> overview = selection.sharedOverview();
    std::set<std::string> machineSet;
    for (const Model &model : overview->models) {
        for (const ModelOnMachine &machine : model.machines)
            machineSet.insert(machine.machine);
    }
    std::vector<const Model *> models;
    for (const ModelChoice &choice : selection.modelsInScope()) {
        if (models.empty() || models.back() != &overview->models[choice.model])
            models.push_back(&overview->models[choice.model]);
    }
    std::stable_partition(models.begin(), models.end(), [&](const Model *model) {
        return model->machines.size() < machineSet.size();
    });
    std::vector<Column> columns = {{"Benchmark", Qt::AlignLeft, 1}};
    for (const std::string &machine : machineSet)
        columns.push_back({qs(elided(machine, 28)), Qt::AlignRight, 0, 0, qs(machine)});
    const std::vector<std::size_t> stopped = stoppedSeries(*overview);
    table.setColumns(std::move(columns));
    table.setRows({models.size(),
                   [overview, models, machineSet,
                    isStopped = std::set(stopped.begin(), stopped.end())](std::size_t row) {
                       std::vector<Cell> cells = {nameCell(models[row]->benchmark)};
                       for (const std::string &machine : machineSet)
                           cells.push_back(
                               coverageCell(*overview, *models[row], machine, isStopped));
                       return cells;
                   }},
                  "No benchmark is within the machine and the filter above.");
}

void showSilence(Table &table, const Selection &selection)
{
    const std::shared_ptr<const Overview> overview = selection.sharedOverview();
    const std::vector<QuietMachine> machines = quietMachines(*overview);
    const std::vector<std::size_t> series = stoppedSeries(*overview);
    table.setRows({machines.size() + series.size(),
                   [overview, machines, series](std::size_t row) -> std::vector<Cell> {
                       const Series *one = row < machines.size()
                                               ? nullptr
                                               : &overview->series[series[row - machines.size()]];
                       const CommitId last = one ? *one->latestCommit : machines[row].lastCommit;
                       const auto missed =
                           static_cast<long long>(overview->timeline.mainLine().size() - 1
                                                  - overview->timeline.indexOf(last).value());
                       return {one ? nameCell(one->key.benchmark)
                                   : Cell{"The whole runner", theme().regression},
                               {one ? one->key.metric : ""},
                               {one ? one->key.machine : machines[row].machine},
                               {lastSeen(overview->timeline.at(last))},
                               {withThousands(missed), {}, static_cast<double>(missed)}};
                   }},
                  "Every runner and every series reports as often as it used to.");
}

} // namespace

QWidget *makeSourcesScreen(Context &context)
{
    auto *sources = new SourceList(context);
    auto *coverage = new Table(context, "Coverage");
    auto *silence = new Table(
        context, "Stopped reporting",
        {{"What", Qt::AlignLeft, 3},
         {"Metric"},
         {"Machine", Qt::AlignLeft, 1},
         {"Last value"},
         {"Commits ago", Qt::AlignRight, 0, 0,
          "It is listed once its silence has lasted three times its longest recent pause."}});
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
    QWidget *screen = makeSplitter("sources", Qt::Vertical, {sources, below}, {2800, 7200});
    screen->setFocusProxy(sources);
    QObject::connect(&context.selection, &Selection::scopeChanged, screen,
                     whenVisible(screen, [&context, coverage, silence] {
                         showCoverage(*coverage, context.selection);
                         showSilence(*silence, context.selection);
                     }));
    return screen;
}

} // namespace benchtrail
