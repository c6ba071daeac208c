#include "views/start/StartScreen.h"

#include "views/shell/Context.h"
#include "views/shell/Preferences.h"
#include "views/table/Table.h"
#include "views/table/TableModel.h"
#include "views/widgets/FileDialogs.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QPushButton>

#include <filesystem>
#include <vector>

namespace benchtrail {

StartScreen::StartScreen(Context &context)
    : m_heading(makeParagraph(Look::Title, "Heading")),
      m_explanation(makeParagraph(Look::Dim, "State")),
      m_recent(new Table(context, "Recent projects",
                         {{"Recent projects", Qt::AlignLeft, 1}, {"", Qt::AlignLeft, 2}}))
{
    const auto open = [&context](const QString &path) { emit context.requests.open(path); };
    QPushButton *folder = makePrimaryButton("Open a folder or repository…", [this, open] {
        chooseFolder(this, "Open a project, a repository or a folder of results", open);
    });
    QPushButton *file = makeButton("Open a file or archive…", [this, open] {
        chooseFile(this, "Open a result file, an archive or a git bundle", open);
    });
    QPushButton *demo =
        makeButton("Try the synthetic demo", [&context] { emit context.requests.openDemo(); });
    setFocusProxy(folder);
    connect(m_recent, &Table::chosen, this,
            [this, open](std::size_t row) { open(m_recentPaths.at(static_cast<qsizetype>(row))); });

    m_recent->setFixedHeight(9 * (fontMetrics().height() + 10));
    QWidget *column =
        makeColumn({stretch, m_heading, m_explanation, makeRow({folder, file, demo, stretch}),
                    makeParagraph(Look::Dim, "Hint",
                                  "Or drop one anywhere on this window. You will see what it holds "
                                  "before anything is stored."),
                    m_recent, stretch},
                   nullptr, 0, 16);
    column->setFixedWidth(fontMetrics().horizontalAdvance('x') * 96);
    QWidget *row = makeRow({stretch, column, stretch});
    fill(this, makeColumn({row}, row));
    showState({}, {});
}

void StartScreen::showState(const QString &heading, const QString &explanation)
{
    m_heading->setText(heading.isEmpty() ? "benchtrail" : heading);
    m_explanation->setText(heading.isEmpty()
                               ? "What got slower, which commit did it, and is it real? Open the "
                                 "benchmark results that you already have."
                               : explanation);
    m_recentPaths = preferences::recentProjects();
    m_recent->setRows(
        {static_cast<std::size_t>(m_recentPaths.size()),
         [paths = m_recentPaths](std::size_t row) -> std::vector<Cell> {
             const std::filesystem::path path = paths.at(static_cast<qsizetype>(row)).toStdString();
             return {{path.filename(), theme().accent}, {path.parent_path(), theme().dimText}};
         }});
}

} // namespace benchtrail
