#include "views/start/ImportScreen.h"

#include "model/base/Text.h"
#include "model/results/Commit.h"
#include "model/results/Timeline.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/start/ColumnChoices.h"
#include "views/table/Cells.h"
#include "views/table/Table.h"
#include "views/table/TableModel.h"
#include "views/widgets/FileDialogs.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Widgets.h"

#include <QAction>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QTimer>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace benchtrail {

namespace {

constexpr int typingPause = 300;
constexpr int labelWidth = 12;

std::string textOf(const QLineEdit *field)
{
    return field->text().trimmed().toStdString();
}

QWidget *withBrowser(QLineEdit *field, const QString &title)
{
    QPushButton *browse = makeButton("…", [field, title] {
        chooseFolder(field, title, [field](const QString &folder) {
            field->setText(folder);
            emit field->textEdited(folder);
            emit field->editingFinished();
        });
    });
    browse->setAccessibleName(title);
    return makeRow({field, browse}, field);
}

} // namespace

ImportScreen::ImportScreen(Context &context)
    : m_context(context),
      m_location(makeField("Results", "A folder, file, archive, repository or URL")),
      m_branch(makeChooser("Branch")),
      m_sourceRepository(
          makeField("Source repository", "Optional: gives order, subjects and authors")),
      m_projectFolder(makeField("Project folder", "Where the database is kept")),
      m_pattern(makeField("Path pattern", "such as {machine}/{commit}/*.json")),
      m_machine(makeField("Machine name", "As the files say")),
      m_machineTag(makeField("Machine from tag", "such as host")),
      m_benchmark(makeField("Benchmark name", "As the files say")),
      m_commit(makeField("Commit", "As the files say")),
      m_example(makeParagraph(Look::Dim, "Example path")),
      m_headline(makeParagraph(Look::Heading, "Preview")),
      m_details(makeParagraph(Look::Dim, "Preview details")),
      m_warnings(makeTextView("Preview warnings", {})),
      m_columns(new ColumnChoices([this] { schedulePreview(); })), m_pause(new QTimer(this))
{
    fill(this,
         makeSplitter("import", Qt::Horizontal, {makeSettings(), makePreview()}, {470, 810}, 1));
    setFocusProxy(m_location);
    m_pause->setSingleShot(true);
    connect(m_pause, &QTimer::timeout, this,
            [this] { emit m_context.requests.previewImport(plan()); });
    for (QLineEdit *field : {m_sourceRepository, m_projectFolder, m_pattern, m_machine,
                             m_machineTag, m_benchmark, m_commit})
        connect(field, &QLineEdit::textEdited, this, &ImportScreen::schedulePreview);
    connect(m_branch, &QComboBox::activated, this, &ImportScreen::schedulePreview);
    connect(m_location, &QLineEdit::textEdited, m_import, [this] { m_import->setEnabled(false); });
    connect(m_location, &QLineEdit::editingFinished, this, [this] {
        if (const QString typed = m_location->text().trimmed();
            std::exchange(m_offeredLocation, typed) != typed)
            emit m_context.requests.offerImport(typed);
    });
    offer({}, {});
}

QWidget *ImportScreen::makeSettings()
{
    QAction *import = addCommand(this, "&Import", {{"Ctrl+Return"}}, [this] { m_import->click(); });
    QAction *cancel = addCommand(this, "&Cancel", {{"Esc"}}, [this] {
        m_pause->stop();
        m_context.selection.show(m_context.catalog->models.empty() ? Screen::Start
                                                                   : Screen::Sources);
    });
    m_import = makePrimaryButton("Import", [this] { emit m_context.requests.import(plan()); });
    m_import->setToolTip(import->shortcut().toString());
    m_branch->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QWidget *places = makeForm(
        {{"Results", withBrowser(m_location, "Choose the results")},
         {"Branch", m_branch},
         {"Source", withBrowser(m_sourceRepository, "Choose the repository that was built")},
         {"Project", withBrowser(m_projectFolder, "Choose the project's folder")}},
        labelWidth);
    QWidget *mapping = makeForm({{"Path pattern", m_pattern},
                                 {"Machine", m_machine},
                                 {"or from tag", m_machineTag},
                                 {"Benchmark", m_benchmark},
                                 {"Commit", m_commit}},
                                labelWidth);
    return makeColumn({makeLabel(Look::Heading, "Import results"), places,
                       makeLabel(Look::Heading, "Details that the files lack"), mapping, m_example,
                       makeRow({m_import, makeButton(cancel), stretch}), stretch},
                      nullptr, 18, 14);
}

QWidget *ImportScreen::makePreview()
{
    m_tables = {new Table(m_context, "Benchmarks found",
                          {{"Benchmark", Qt::AlignLeft, 1}, {"Series", Qt::AlignRight}}),
                new Table(m_context, "Machines found",
                          {{"Machine", Qt::AlignLeft, 1}, {"Runs", Qt::AlignRight}}),
                new Table(m_context, "Commits found",
                          {{"Commit", Qt::AlignLeft, 1}, {"Runs", Qt::AlignRight}})};
    m_warnings->setFont(font());
    m_warnings->setMaximumHeight(130);
    m_warnings->setObjectName("notice");
    QWidget *tables = makeSplitter("import-preview", Qt::Horizontal,
                                   {m_tables[0], m_tables[1], m_tables[2]}, {4600, 2800, 2600});
    QWidget *found =
        makeSplitter("import-columns", Qt::Vertical, {m_columns, tables}, {2600, 3400});
    return makeColumn({m_headline, m_details, m_warnings, found}, found, 18, 10);
}

void ImportScreen::offer(const ImportPlan &plan, const std::vector<std::string> &branches)
{
    m_offeredLocation = qs(plan.source.location);
    m_location->setText(m_offeredLocation);
    m_sourceRepository->setText(qs(plan.sourceRepository.string()));
    m_projectFolder->setText(qs(plan.projectFolder.string()));
    for (QLineEdit *field : {m_pattern, m_machine, m_machineTag, m_benchmark, m_commit})
        field->clear();
    m_columns->reset();
    m_branch->clear();
    m_branch->addItem(branches.empty() ? "None: this is not a repository"
                                       : "None: the files as they are now");
    for (const std::string &branch : branches)
        m_branch->addItem(qs(branch));
    m_branch->setCurrentIndex(std::max(0, m_branch->findText(qs(plan.source.ref))));
    m_branch->setEnabled(!branches.empty());
    m_example->setText("A pattern takes {machine}, {benchmark}, {commit}, {branch}, {pr} and "
                       "{date} from each file's path.");
    if (plan.source.location.empty())
        showOutcome("Nothing is chosen yet",
                    "Type where the results are and press Enter, or drop them on this window.", {});
    else
        schedulePreview();
}

ImportPlan ImportScreen::plan() const
{
    ImportPlan plan{{textOf(m_location),
                     m_branch->currentIndex() > 0 ? m_branch->currentText().toStdString() : ""},
                    textOf(m_sourceRepository),
                    textOf(m_projectFolder),
                    m_columns->chosen()};
    plan.source.mapping = {.pathPattern = textOf(m_pattern),
                           .commit = textOf(m_commit),
                           .machine = textOf(m_machine),
                           .machineFromTag = textOf(m_machineTag),
                           .benchmark = textOf(m_benchmark)};
    plan.source.isFollowed = !plan.source.mapping.describesOneBuild();
    return plan;
}

void ImportScreen::schedulePreview()
{
    m_import->setEnabled(false);
    m_headline->setText("Reading…");
    m_pause->start(typingPause);
}

void ImportScreen::showPreview(const ImportPreview &preview)
{
    m_columns->showColumns(preview.columns);
    if (const auto open = std::ranges::find_if(
            preview.columns, [](const ReadColumn &column) { return !column.setting; });
        open != preview.columns.end() && !preview.problem.empty())
        return showOutcome(
            qs(fmt::format("Choose what the column \"{}\" stands for", open->title)),
            "It could be a parameter, which tells rows apart, or something that was "
            "measured. The import saves your choice in the project's benchtrail.toml.",
            {});
    if (!preview.problem.empty())
        return showProblem(qs(preview.problem));
    std::vector<std::string> formats;
    formats.reserve(preview.formats.size());
    for (const Tally &format : preview.formats)
        formats.push_back(fmt::format("{} ({})", format.name, counted(format.count, "run")));
    const std::string order =
        preview.order == Order::Source
            ? describe(preview.order)
            : fmt::format(
                "Without the source repository, commits follow {} and trends are unverified.",
                nameOf(preview.order));
    showOutcome(
        qs(fmt::format("{} of {} at {} on {}", counted(preview.runCount, "run"),
                       counted(preview.benchmarks.size(), "benchmark"),
                       counted(preview.commits.size(), "commit"),
                       counted(preview.machines.size(), "machine"))),
        qs(fmt::format("{}Read as {}; {} passed over. {}",
                       preview.isPartial
                           ? "This is a sample of the newest results; the import reads them all. "
                           : "",
                       joined(formats, ", "), counted(preview.filesSkipped, "file"), order)),
        preview);
    m_example->setText(qs("A pattern takes {machine}, {benchmark}, {commit}, {branch}, {pr} and "
                          "{date} from a path such as "
                          + preview.examplePath));
    m_import->setEnabled(!m_pause->isActive() && !textOf(m_projectFolder).empty());
}

void ImportScreen::showProblem(const QString &message)
{
    showOutcome("Nothing can be imported with these settings", message, {});
}

void ImportScreen::showOutcome(const QString &headline, const QString &details,
                               const ImportPreview &preview)
{
    m_headline->setText(headline);
    m_details->setText(details);
    m_warnings->setPlainText(qs(joined(preview.warnings, "\n")));
    m_warnings->setVisible(!preview.warnings.empty());
    m_import->setEnabled(false);
    const std::array lists = {&preview.benchmarks, &preview.machines, &preview.commits};
    for (std::size_t i = 0; i < lists.size(); ++i) {
        m_tables.at(i)->setRows({lists.at(i)->size(),
                                 [tallies = *lists.at(i), i](std::size_t row) -> std::vector<Cell> {
                                     const Tally &tally = tallies[row];
                                     return {i == 2 ? Cell{shortName(tally.name)}
                                                    : nameCell(tally.name),
                                             countCell(tally.count)};
                                 }});
    }
}

} // namespace benchtrail
