#include "views/sources/SourceList.h"

#include "model/base/Text.h"
#include "model/base/Time.h"
#include "model/results/Addresses.h"
#include "model/results/ResultSource.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/table/Table.h"
#include "views/table/TableModel.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QAction>
#include <QPushButton>
#include <QSplitter>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace benchtrail {

namespace {

std::vector<Cell> cellsOf(const SourceState &state)
{
    const ResultSource &source = state.source;
    const std::string flags =
        (source.ref.empty() ? "" : "--ref " + shellQuoted(source.ref)) + source.mapping.asFlags();
    const Cell outcome = !state.error.empty() ? Cell{"× failed", theme().regression}
                         : !state.warnings.empty()
                             ? Cell{counted(state.warnings.size(), "warning"), theme().regression}
                             : Cell{state.lastSync ? "ok" : "not read yet", theme().dimText};
    return {{withoutCredentials(source.location)},
            {std::string(trimmed(flags)), theme().dimText},
            {withThousands(static_cast<long long>(state.runCount)),
             {},
             static_cast<double>(state.runCount)},
            {state.lastSync ? readableTime(*state.lastSync) : "never"},
            outcome};
}

} // namespace

SourceList::SourceList(Context &context, const Live<std::vector<SourceState>> &sources)
    : m_context(context), m_sources(sources), m_table(new Table(context, "Sources",
                                                                {{"Source", Qt::AlignLeft, 1},
                                                                 {"Read with", Qt::AlignLeft, 1},
                                                                 {"Runs", Qt::AlignRight},
                                                                 {"Last sync"},
                                                                 {"Outcome"}})),
      m_warnings(makeTextView("Warnings", "The selected source has no warnings."))
{
    QAction *add = addCommand(this, "&Add a source…", {{"Ctrl+N"}},
                              [&context] { context.selection.show(Screen::Import); });
    QAction *remove = addCommand(this, "Stop &following", {{"Del"}}, [this] {
        if (const auto row = m_table->currentRow())
            emit m_context.requests.stopFollowing(m_sources->at(*row));
    });
    QPushButton *removeButton = makeButton(remove);
    removeButton->setToolTip("Sync stops reading this source. Its imported results are kept (Del)");
    m_warnings->setFont(font());
    QSplitter *below =
        makeSplitter("sources-warnings", Qt::Horizontal, {m_table, m_warnings}, {7000, 3000});
    fill(this, makeColumn({makeBar({makeLabel(Look::Heading, "Sources"), stretch, makeButton(add),
                                    removeButton}),
                           below},
                          below));
    setFocusProxy(m_table);
    connect(&sources, &LiveSignal::changed, this, whenVisible(this, [this] { refresh(); }));
    connect(m_table, &Table::currentRowChanged, this, &SourceList::showWarnings);
}

void SourceList::refresh()
{
    const std::shared_ptr<const std::vector<SourceState>> sources = m_sources.shared();
    m_table->setRows({sources->size(),
                      [sources](std::size_t row) { return cellsOf(sources->at(row)); },
                      [sources](std::size_t row) {
                          return sources->at(row).source.location + sources->at(row).source.ref;
                      }},
                     "These results were imported file by file. Add a folder or a results branch, "
                     "and new results arrive by themselves.");
    if (!m_table->currentRow() && !sources->empty())
        m_table->setCurrentRow(0);
    showWarnings();
}

void SourceList::showWarnings()
{
    const std::optional<std::size_t> row = m_table->currentRow();
    const SourceState state = row ? m_sources->at(*row) : SourceState();
    m_warnings->setPlainText(qs(trimmed(state.error + "\n\n" + joined(state.warnings, "\n\n"))));
}

} // namespace benchtrail
