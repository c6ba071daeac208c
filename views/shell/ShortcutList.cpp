#include "views/shell/ShortcutList.h"

#include "views/shell/Context.h"
#include "views/table/Table.h"
#include "views/table/TableModel.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Theme.h"

#include <QAction>
#include <QDialog>
#include <QKeySequence>
#include <QWidget>

#include <algorithm>
#include <set>
#include <vector>

namespace benchtrail {

void showShortcuts(Context &context, QWidget *window,
                   const QList<std::pair<QString, QList<QAction *>>> &areas)
{
    std::vector<std::vector<Cell>> rows;
    std::set<QString> listed;
    for (const auto &[area, actions] : areas) {
        for (const QAction *action : actions) {
            const QString keys =
                QKeySequence::listToString(action->shortcuts(), QKeySequence::NativeText)
                    .replace("; ", "  or  ");
            const QString where =
                action->shortcutContext() == Qt::WidgetShortcut
                    ? (qobject_cast<Table *>(action->parent()) ? "In a table" : "In the plots")
                    : area;
            if (!keys.isEmpty() && listed.insert(where + keys).second)
                rows.push_back({{where.toStdString(), theme().dimText},
                                {keys.toStdString(), theme().accent},
                                {action->text().remove('&').toStdString()}});
        }
    }
    std::stable_partition(rows.begin(), rows.end(), [](const std::vector<Cell> &row) {
        return row.front().text != "In a table";
    });
    auto *dialog = new QDialog(window);
    dialog->setWindowTitle("Keys");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto *table = new Table(context, "Keys", {{"Where"}, {"Keys"}, {"Does", Qt::AlignLeft, 1}});
    table->setRows({rows.size(), [rows](std::size_t row) { return rows[row]; }});
    fill(dialog, table);
    dialog->resize(720, 600);
    dialog->show();
}

} // namespace benchtrail
