#include "views/shell/HeaderBar.h"

#include "model/answers/ModelHistory.h"
#include "model/base/Text.h"
#include "model/results/Model.h"
#include "model/results/ParameterValues.h"
#include "views/shell/Context.h"
#include "views/shell/Preferences.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Widgets.h"

#include <QAction>
#include <QComboBox>
#include <QKeySequence>
#include <QLayout>
#include <QLineEdit>
#include <QMenu>
#include <QTabBar>

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <string>

namespace benchtrail {

namespace {

constexpr std::array<std::optional<int>, 5> rangeDays = {std::nullopt, 7, 30, 90, 365};

} // namespace

void addRecentProjects(QMenu &menu, Requests &requests)
{
    for (const QString &path : preferences::recentProjects())
        menu.addAction(menuText(path.toStdString()), &requests,
                       [&requests, path] { emit requests.open(path); });
}

HeaderBar::HeaderBar(Context &context, const Live<ProjectSettings> &settings)
    : m_context(context), m_settings(settings),
      m_project(makeMenuButton("Project",
                               [&context](QMenu &menu) {
                                   addRecentProjects(menu, context.requests);
                                   menu.addSeparator();
                                   menu.addAction("Another…", &context.selection, [&context] {
                                       context.selection.show(Screen::Start);
                                   });
                               })),
      m_tabs(new QTabBar), m_machine(makeChooser("Machines")),
      m_range(makeChooser(
          "Range", {"All history", "Last 7 days", "Last 30 days", "Last 90 days", "Last year"})),
      m_filter(makeField("Filter", "Filter (Ctrl+F)"))
{
    m_project->setProperty("look", "title");
    m_tabs->setAccessibleName("Screens");
    m_tabs->setDrawBase(false);
    m_tabs->setUsesScrollButtons(false);
    m_tabs->setFocusPolicy(Qt::NoFocus);
    m_range->setToolTip("Counted back from the newest measured commit (Ctrl+Shift+R)");
    m_machine->setToolTip("Ctrl+Shift+M");
    m_filter->setClearButtonEnabled(true);
    m_filter->setToolTip("Words of a name, or conditions on parameters such as N>=4096 dtype=bf16");
    m_filter->setMaximumWidth(280);
    QAction *sync =
        addCommand(this, "&Sync", {{"F5"}}, [&context] { emit context.requests.sync(); });
    addCommand(this, "&Filter", {QKeySequence::Find}, [this] {
        m_filter->setFocus();
        m_filter->selectAll();
    });
    addCommand(this, "Choose the &Machine", {{"Ctrl+Shift+M"}}, [this] { m_machine->showPopup(); });
    addCommand(this, "Choose the &Range", {{"Ctrl+Shift+R"}}, [this] { m_range->showPopup(); });
    QWidget *bar = makeRow(
        {m_project, m_tabs, stretch, m_machine, m_range, m_filter, makeButton(sync)}, m_filter);
    bar->setObjectName("header");
    bar->layout()->setContentsMargins(2, 2, 12, 1);
    fill(this, bar);

    connect(m_tabs, &QTabBar::tabBarClicked, this, [this](int tab) {
        if (tab >= 0)
            m_context.selection.show(m_screens.at(static_cast<std::size_t>(tab)));
    });
    for (QComboBox *chooser : {m_machine, m_range})
        connect(chooser, &QComboBox::activated, this, &HeaderBar::applyScope);
    connect(m_filter, &QLineEdit::textChanged, this, &HeaderBar::applyScope);
    connect(m_filter, &QLineEdit::returnPressed, this, [&selection = context.selection] {
        const std::vector<ModelChoice> &models = selection.modelsInScope();
        if (models.empty())
            return;
        if (std::ranges::count(models, selection.choice().value()) == 0)
            selection.selectModel(selection.catalog().models[models.front().model].benchmark);
        selection.show(Screen::Models);
    });
    connect(&context.selection, &Selection::scopeChanged, this, &HeaderBar::followScope);
    connect(&settings, &LiveSignal::changed, this, &HeaderBar::followSettings);
    connect(&context.catalog, &LiveSignal::changed, this, &HeaderBar::followCatalog);
    connect(&context.selection, &Selection::screenChanged, this, &HeaderBar::followScreen);
}

void HeaderBar::addScreen(Screen screen, const QString &title)
{
    m_screens.push_back(screen);
    m_tabs->addTab(title);
}

void HeaderBar::setTitle(Screen screen, const QString &title)
{
    m_tabs->setTabText(static_cast<int>(std::ranges::find(m_screens, screen) - m_screens.begin()),
                       title);
}

void HeaderBar::followSettings()
{
    m_project->setText(menuText(elided(m_settings->name, 22)) + " ▾");
    followScreen();
}

void HeaderBar::followCatalog()
{
    const Catalog &catalog = *m_context.catalog;
    ParameterValues machines;
    for (const Model &model : catalog.models) {
        for (const ModelOnMachine &machine : model.machines)
            machines.insert(machine.machine);
    }
    m_machine->clear();
    m_machine->addItem("All machines", QString());
    for (const std::string &machine : machines)
        m_machine->addItem(qs(elided(machine, 22)), qs(machine));
    m_machine->setCurrentIndex(
        std::max(0, m_machine->findData(qs(m_context.selection.scope().machine))));
    if (catalog.models.empty())
        m_filter->clear();
}

void HeaderBar::followScope()
{
    const Scope &scope = m_context.selection.scope();
    m_machine->setCurrentIndex(std::max(0, m_machine->findData(qs(scope.machine))));
    m_range->setCurrentIndex(
        static_cast<int>(std::ranges::find(rangeDays, scope.days) - rangeDays.begin()));
    const QSignalBlocker quiet(m_filter);
    if (m_filter->text() != scope.words)
        m_filter->setText(scope.words);
}

void HeaderBar::followScreen()
{
    const auto tab = std::ranges::find(m_screens, m_context.selection.place().screen);
    setVisible(!m_settings->name.empty());
    if (tab != m_screens.end())
        m_tabs->setCurrentIndex(static_cast<int>(tab - m_screens.begin()));
    // The Start and Import screens have no tab, so no tab may look selected while they are shown.
    m_tabs->setStyleSheet(tab == m_screens.end() ? "QTabBar::tab { border-color: transparent; }"
                                                 : "");
}

void HeaderBar::applyScope()
{
    m_context.selection.setScope({m_filter->text(),
                                  m_machine->currentData().toString().toStdString(),
                                  rangeDays.at(static_cast<std::size_t>(m_range->currentIndex()))});
}

} // namespace benchtrail
