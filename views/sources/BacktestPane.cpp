#include "views/sources/BacktestPane.h"

#include "model/report/BacktestReport.h"
#include "model/results/Numbers.h"
#include "views/shell/Context.h"
#include "views/table/Cells.h"
#include "views/table/Table.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QSplitter>

#include <memory>
#include <vector>

namespace benchtrail {
namespace {

void showMachines(Table &table, const std::shared_ptr<const Backtest> &backtest)
{
    table.setRows({backtest ? backtest->machines.size() : 0,
                   [backtest](std::size_t row) -> std::vector<Cell> {
                       const MachineBacktest &machine = backtest->machines[row];
                       const Alarms &alarms = machine.alarms;
                       const double wrong = alarms.shareOf(alarms.wronglyRed);
                       const bool isOver = wrong > backtest->budget;
                       return {
                           {machine.machine},
                           countCell(alarms.replayed),
                           {formatShare(alarms, alarms.red), {}, alarms.shareOf(alarms.red)},
                           {(isOver ? "▲ " : "") + formatShare(alarms, alarms.wronglyRed),
                            isOver ? theme().regression : QColor(), wrong},
                           {formatFraction(machine.smallestChange), {}, machine.smallestChange}};
                   }},
                  "Run the backtest to see how often each machine would have raised an alarm.");
}

void showNoisiest(Table &table, const std::shared_ptr<const Backtest> &backtest)
{
    std::vector<NoisySeries> noisiest;
    for (const MachineBacktest &machine :
         backtest ? std::span(backtest->machines) : std::span<const MachineBacktest>())
        noisiest.insert(noisiest.end(), machine.noisiest.begin(), machine.noisiest.end());
    table.setRows({noisiest.size(),
                   [noisiest](std::size_t row) -> std::vector<Cell> {
                       const NoisySeries &series = noisiest[row];
                       return {nameCell(series.key.benchmark),
                               {series.key.metric},
                               {series.key.machine},
                               countCell(series.falseAlarms),
                               {formatFraction(series.smallestChange), {}, series.smallestChange}};
                   }},
                  backtest ? "No series raised a false alarm, and each can show a change of 5%."
                           : "The backtest also lists the noisiest benchmarks of each machine.");
}

} // namespace

QWidget *makeBacktestPane(Context &context, const Live<Backtest> &backtest)
{
    const Column smallest{"Smallest change", Qt::AlignRight, 0, 0,
                          "The smallest slowdown that one run would catch today. For a machine, "
                          "this is the median over its series."};
    auto *machines =
        new Table(context, "Backtest",
                  {{"Machine", Qt::AlignLeft, 1},
                   {"Commits", Qt::AlignRight},
                   {"Red", Qt::AlignRight, 0, 0, "The comment would have named a regression."},
                   {"Wrongly red", Qt::AlignRight, 0, 0,
                    "The comment would have named a regression that went away by itself."},
                   smallest});
    auto *noisiest = new Table(context, "Noisiest",
                               {{"Noisiest", Qt::AlignLeft, 2},
                                {"Metric"},
                                {"Machine"},
                                {"False alarms", Qt::AlignRight},
                                smallest});
    QLabel *summary = makeParagraph(Look::Dim, "Backtest summary");
    auto *pane = new QWidget;
    QPushButton *run = makeButton(addCommand(pane, "Run the &Backtest", {{"B"}},
                                             [&context] { emit context.requests.backtest(); }));
    QSplitter *tables =
        makeSplitter("sources-backtest", Qt::Horizontal, {machines, noisiest}, {5000, 5000});
    QWidget *bar = makeRow({makeLabel(Look::Heading, "Backtest"), summary, run}, summary);
    bar->setContentsMargins(12, 6, 12, 6);
    fill(pane, makeColumn({bar, tables}, tables));
    const auto refresh = whenVisible(pane, [&backtest, summary, machines, noisiest] {
        summary->setText(
            backtest.shared()
                ? qs(backtestLine(*backtest))
                : "Is the gate reliable enough to block merges? This replays the latest "
                  "commits of the main line as pull requests.");
        showMachines(*machines, backtest.shared());
        showNoisiest(*noisiest, backtest.shared());
    });
    QObject::connect(&backtest, &LiveSignal::changed, pane, refresh);
    refresh();
    return pane;
}

} // namespace benchtrail
