#include "views/kernels/KernelPane.h"

#include "model/base/Text.h"
#include "model/report/KernelSentences.h"
#include "views/shell/Context.h"
#include "views/table/Table.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Widgets.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {
namespace {

constexpr std::size_t sentencesShown = 4;

QString summaryOf(const Explanation &explanation)
{
    std::vector<std::string> sentences = sentencesOf(explanation);
    sentences.resize(std::min(sentences.size(), sentencesShown));
    const std::string &benchmark = explanation.place.benchmark;
    return qs(fmt::format("{}{}{}", elided(benchmark, 60), benchmark.empty() ? "" : ": ",
                          joined(sentences, " ")))
        .remove('`');
}

KernelAddress addressOf(const KernelRow &row)
{
    const Explanation::Place &place = row.explanation->place;
    const Kernel &kernel = row.change->kernel();
    return {row.change->head ? place.headCommit : place.baseCommit,
            place.benchmark,
            place.machine,
            row.explanation->head->origin,
            kernel.symbol,
            kernel.target};
}

} // namespace

KernelPane::KernelPane(Context &context, const Live<KernelHistory> &history)
    : m_context(context), m_history(history),
      m_sentences(makeParagraph(Look::Normal, "Kernel sentences")),
      m_kernels(new Table(context, "Kernels")), m_steps(new Table(context, "Kernel history")),
      m_refresh(whenVisible(this, [this] { showKernels(); }))
{
    m_sentences->setContentsMargins(12, 6, 12, 6);
    QSplitter *tables = makeSplitter("kernels", Qt::Vertical, {m_kernels, m_steps}, {6800, 3200});
    fill(this, makeColumn({m_sentences, tables}, tables));
    setFocusProxy(m_kernels);
    connect(m_kernels, &Table::currentRowChanged, this, &KernelPane::followCurrent);
    connect(&history, &LiveSignal::changed, this, &KernelPane::showHistory);
    connect(&context.selection, &Selection::scopeChanged, this, m_refresh);
    m_refresh();
}

void KernelPane::setExplanations(Explanations explanations)
{
    m_explanations = std::move(explanations);
    m_refresh();
}

void KernelPane::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    followCurrent();
}

void KernelPane::showKernels()
{
    const std::span<const Explanation> all =
        m_explanations ? std::span(*m_explanations) : std::span<const Explanation>();
    const QStringList words = m_context.selection.scope().words.split(' ', Qt::SkipEmptyParts);
    m_rows.clear();
    for (const Explanation &explanation : all) {
        for (const KernelChange &change : explanation.changes) {
            if (!change.isOfLoneTarget && std::ranges::all_of(words, [&](const QString &word) {
                    return qs(explanation.place.benchmark + ' ' + change.kernel().symbol)
                        .contains(word, Qt::CaseInsensitive);
                }))
                m_rows.push_back({&explanation, &change});
        }
    }
    std::ranges::stable_sort(m_rows, {}, [](const KernelRow &row) {
        return std::pair(row.change->reasons.empty(),
                         !row.change->isWorse && !row.explanation->isOfProfiles());
    });
    const KernelColumns columns(m_rows);
    m_kernels->setColumns(columns.columns());
    m_kernels->setRows(
        {m_rows.size(),
         [kept = m_explanations, rows = m_rows, columns](std::size_t row) {
             return columns.cellsOf(rows[row]);
         },
         [kept = m_explanations, rows = m_rows](std::size_t row) {
             const KernelAddress address = addressOf(rows[row]);
             return address.commit + address.benchmark + address.machine + address.symbol
                    + address.target;
         }},
        all.empty() ? "The base, the head or both have no kernels. Import them with the results: "
                      "benchtrail import RESULTS --kernels BINARY"
        : words.empty() ? summaryOf(all.front())
                        : "No kernel passes the filter above.");
    if (!m_rows.empty() && !m_kernels->currentRow())
        m_kernels->setCurrentRow(0);
    followCurrent();
}

void KernelPane::followCurrent()
{
    const std::optional<std::size_t> row = m_kernels->currentRow();
    const KernelRow *current = row && *row < m_rows.size() ? &m_rows[*row] : nullptr;
    m_sentences->setVisible(current != nullptr);
    m_steps->setVisible(current != nullptr);
    m_followed.reset();
    if (current) {
        m_sentences->setText(summaryOf(*current->explanation));
        m_followed = addressOf(*current);
        if (!m_history.shared() || m_history->address != m_followed)
            emit m_context.requests.followKernel(*m_followed);
    }
    showHistory();
}

void KernelPane::showHistory()
{
    const std::shared_ptr<const KernelHistory> history = m_history.shared();
    if (!history || history->address != m_followed)
        return m_steps->setRows({}, "Loading the kernel's history…");
    const std::vector<Fact> facts = knownFacts(*history);
    m_steps->setColumns(stepColumns(facts));
    m_steps->setRows({history->steps.size(),
                      [history, facts](std::size_t row) {
                          return stepCells(*history, history->steps.size() - 1 - row, facts);
                      }},
                     "This kernel is not stored any more. Sync, and choose it again.");
}

void addKernelsCommand(QWidget *screen, QTabWidget *tabs)
{
    tabs->setTabToolTip(1, "What changed in the kernels (Ctrl+K)");
    addCommand(screen, "Show or Hide the &Kernels", {{"Ctrl+K"}}, [tabs] {
        tabs->setCurrentIndex(tabs->currentIndex() == 1 ? 0 : 1);
        tabs->currentWidget()->setFocus();
    });
}

void showWhy(QLabel *label, const std::string &why)
{
    label->setText(qs("Why: " + why).remove('`'));
    label->setVisible(!why.empty());
}

} // namespace benchtrail
