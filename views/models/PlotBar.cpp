#include "views/models/PlotBar.h"

#include "model/answers/ModelHistory.h"
#include "model/base/Text.h"
#include "model/results/Model.h"
#include "model/results/Point.h"
#include "views/models/ModelTree.h"
#include "views/models/Overlays.h"
#include "views/plots/CommitAxis.h"
#include "views/plots/Picture.h"
#include "views/plots/PlotStack.h"
#include "views/plots/Scene.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/NameLabel.h"
#include "views/widgets/Widgets.h"

#include <QAction>
#include <QComboBox>
#include <QMenu>

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <utility>

namespace benchtrail {

namespace {

constexpr std::size_t commitsOffered = 25;

void chooseNext(QComboBox *chooser)
{
    chooser->setCurrentIndex((chooser->currentIndex() + 1) % std::max(chooser->count(), 1));
    emit chooser->activated(chooser->currentIndex());
}

} // namespace

PlotBar::PlotBar(Context &context, const Live<ModelHistory> &history, Overlays &overlays,
                 PlotStack *plots)
    : m_context(context), m_history(history), m_overlays(overlays), m_plots(plots),
      m_title(new NameLabel(context.selection, "Model")), m_machines(makeChooser("Machine")),
      m_axis(makeChooser("Axis", {"Commits", "Dates"})),
      m_scale(makeChooser("Scale", {"Absolute", "Log", "Percent"}))
{
    Selection &selection = context.selection;
    m_machines->setToolTip("The machine (M)");
    m_axis->setToolTip("The axis (X)");
    m_scale->setToolTip("The scale (Y). Percent takes the selected commit as 100%; press P to use "
                        "the commit at the cursor instead.");
    addCommand(this, "Next &Machine", {{"M"}}, [this] { chooseNext(m_machines); });
    addCommand(this, "Commits or &Dates", {{"X"}}, [this] { chooseNext(m_axis); });
    addCommand(this, "Next Sca&le", {{"Y"}}, [this] { chooseNext(m_scale); });
    addCommand(this, "Percent of the Commit at the &Cursor", {{"P"}}, [this] {
        m_scale->setCurrentIndex(static_cast<int>(ValueScale::Percent));
        PlotOptions options = m_plots->options();
        options.scale = ValueScale::Percent;
        options.reference = m_context.selection.cursor();
        m_plots->setOptions(options);
    });
    m_overlayActions = {
        addCommand(this, "Overlay the Other M&achines", {{"Shift+M"}},
                   [this] { m_overlays.toggleOtherMachines(); }),
        addCommand(this, "&Keep This Benchmark over the Others", {{"K"}},
                   [this, &selection] { m_overlays.toggleBenchmark(selection.place().benchmark); }),
        m_offMain =
            addCommand(this, "Results Off the Main Line", {{"O"}}, [this] { applyChoices(); }),
        addCommand(this, "Overlay the Next Pull &Request", {{"Shift+O"}},
                   [this] {
                       const std::vector<const Commit *> commits = offMainCommits();
                       auto next = std::ranges::find_if(commits, [this](const Commit *commit) {
                           return commit->id == m_plots->options().overlaidCommit;
                       });
                       next = next == commits.end() ? commits.begin() : next + 1;
                       overlayCommit(next == commits.end() ? std::nullopt
                                                           : std::optional((*next)->id));
                   }),
        addCommand(this, "Clear the Overlays", {{"Shift+K"}}, [this] {
            overlayCommit(std::nullopt);
            m_overlays.clear();
        })};
    for (QAction *action : m_overlayActions.first(3))
        action->setCheckable(true);
    fill(this, makeBar({m_title, m_machines,
                        makeMenuButton("Overlay", [this](QMenu &menu) { fillOverlayMenu(menu); }),
                        m_axis, m_scale, makeExportButton(context, plots)},
                       m_title));

    connect(m_machines, &QComboBox::activated, this, [&selection](int index) {
        if (const Model *model = selection.model();
            model && index >= 0 && index < std::ssize(model->machines))
            selection.selectModel(model->benchmark,
                                  model->machines[static_cast<std::size_t>(index)].machine);
    });
    for (QComboBox *chooser : {m_axis, m_scale})
        connect(chooser, &QComboBox::activated, this, &PlotBar::applyChoices);
    connect(&history, &LiveSignal::changed, this, &PlotBar::followHistory);
}

void PlotBar::followHistory()
{
    const Selection &selection = m_context.selection;
    const std::shared_ptr<const ModelHistory> &history = m_history.shared();
    m_title->setName(history ? history->benchmark : "");
    m_machines->clear();
    if (!history || !selection.model())
        return;
    for (const ModelOnMachine &machine : selection.model()->machines) {
        m_machines->addItem(qs(elided(machine.machine, 26)));
        if (machine.machine == history->machine)
            m_machines->setCurrentIndex(m_machines->count() - 1);
    }
    m_overlayActions[0]->setChecked(m_overlays.hasOtherMachines());
    m_overlayActions[1]->setChecked(m_overlays.hasBenchmark(history->benchmark));
    m_offMain->setText(qs(fmt::format("Results Off the Main Line ({})", offMainCommits().size())));
}

void PlotBar::applyChoices()
{
    PlotOptions options = m_plots->options();
    options.axis = static_cast<AxisKind>(m_axis->currentIndex());
    if (std::exchange(options.scale, static_cast<ValueScale>(m_scale->currentIndex()))
        != ValueScale::Percent)
        options.reference = m_context.selection.place().commit;
    options.showsOffMain = m_offMain->isChecked();
    m_plots->setOptions(options);
    if (m_plots->scene() && m_plots->scene()->axis.kind() != options.axis)
        emit m_context.requests.announce(
            "These results have no dates, so the axis stays on commits.");
}

std::vector<const Commit *> PlotBar::offMainCommits() const
{
    const std::shared_ptr<const ModelHistory> &history = m_history.shared();
    std::vector<const Commit *> commits;
    if (!history)
        return commits;
    const std::vector<Point> &points = history->series.front().points;
    for (auto point = points.rbegin();
         point != points.rend() && !history->catalog->timeline.at(point->commit).onMain(); ++point)
        commits.push_back(&history->catalog->timeline.at(point->commit));
    return commits;
}

void PlotBar::overlayCommit(std::optional<CommitId> commit)
{
    PlotOptions options = m_plots->options();
    options.overlaidCommit = commit;
    m_plots->setOptions(options);
}

void PlotBar::fillOverlayMenu(QMenu &menu)
{
    menu.addActions(m_overlayActions);
    const std::vector<const Commit *> commits = offMainCommits();
    if (!commits.empty())
        menu.addSeparator();
    for (const Commit *commit :
         std::span(commits).first(std::min(commits.size(), commitsOffered))) {
        const std::string branch =
            commit->pullRequest ? fmt::format("PR {}", *commit->pullRequest) : commit->branch;
        QAction *action = menu.addAction(
            menuText(trimmed(fmt::format("{}  {}  {}", elided(branch, 30), shortName(commit->name),
                                         elided(commit->subject, 50)))),
            this, [this, id = commit->id](bool isChecked) {
                overlayCommit(isChecked ? std::optional(id) : std::nullopt);
            });
        action->setCheckable(true);
        action->setChecked(commit->id == m_plots->options().overlaidCommit);
    }
}

} // namespace benchtrail
