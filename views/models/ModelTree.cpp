#include "views/models/ModelTree.h"

#include "model/Text.h"
#include "model/report/Numbers.h"
#include "views/Selection.h"
#include "views/Theme.h"
#include "views/Widgets.h"

#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QStandardItemModel>
#include <QTreeView>
#include <QVBoxLayout>

namespace benchtrail {
namespace {

constexpr int modelIndexRole = Qt::UserRole;

/// The first of a model's findings is its worst, since the overview's are sorted.
const Finding *worstOpenRegression(const Overview &overview, const Model &model,
                                   const std::map<SeriesId, const Finding *> &worstOfSeries)
{
    const Finding *worst = nullptr;
    for (const ModelOnMachine &machine : model.machines) {
        for (const std::size_t index : machine.series) {
            const auto found = worstOfSeries.find(overview.series[index].id);
            if (found != worstOfSeries.end() && (!worst || found->second < worst))
                worst = found->second;
        }
    }
    return worst;
}

QStandardItem *makeBadge(const Finding *finding)
{
    auto *badge = new QStandardItem;
    if (finding) {
        const bool isFromZero = !relativeChange(finding->before, finding->after);
        badge->setText(
            qs(formatChange(finding->before, finding->after, isFromZero ? finding->unit : "")));
        badge->setForeground(theme().regression);
        badge->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        badge->setToolTip(plainToolTip("The worst open regression: " + finding->key.metric + " on "
                                       + finding->key.machine));
    }
    return badge;
}

/// Makes a folder wherever names that share a beginning part ways: at a slash, or at a space, which
/// is all that the long names of SYCL's benchmarks have.
class Folders
{
public:
    Folders(const std::vector<const Model *> &models, QStandardItem *root) : m_root(root)
    {
        for (const Model *model : models) {
            for (const std::string_view prefix : prefixesOf(model->benchmark))
                ++m_modelsBelow[prefix];
        }
    }

    /// The folder of a model, and the rest of its name.
    std::pair<QStandardItem *, std::string_view> place(std::string_view name)
    {
        const std::vector<std::string_view> prefixes = prefixesOf(name);
        QStandardItem *parent = m_root;
        std::size_t start = 0;
        int depth = 0;
        for (std::size_t i = 0; i < prefixes.size() && depth < deepestFolder; ++i) {
            const int below = m_modelsBelow[prefixes[i]];
            const bool isChain = i + 1 < prefixes.size() && m_modelsBelow[prefixes[i + 1]] == below;
            if (isChain || below < (prefixes[i].ends_with('/') ? 2 : 4))
                continue;
            QStandardItem *&folder = m_items[prefixes[i]];
            if (!folder) {
                folder = new QStandardItem(qs(name.substr(start, prefixes[i].size() - start - 1)));
                folder->setForeground(theme().dimText);
                folder->setToolTip(plainToolTip(prefixes[i]));
                parent->appendRow({folder, new QStandardItem});
            }
            parent = folder;
            start = prefixes[i].size();
            ++depth;
        }
        return {parent, name.substr(start)};
    }

private:
    static constexpr int deepestFolder = 4;

    /// Each with the separator that ends it.
    static std::vector<std::string_view> prefixesOf(std::string_view name)
    {
        std::vector<std::string_view> prefixes;
        for (std::size_t i = 1; i + 1 < name.size(); ++i) {
            if (name[i] == '/' || name[i] == ' ')
                prefixes.push_back(name.substr(0, i + 1));
        }
        return prefixes;
    }

    QStandardItem *m_root;
    std::map<std::string_view, int> m_modelsBelow;
    std::map<std::string_view, QStandardItem *> m_items;
};

/// A name with no badge beside it gets the whole row.
void widenRowsWithoutBadge(QTreeView *view, const QStandardItem *parent)
{
    for (int row = 0; row < parent->rowCount(); ++row) {
        if (parent->child(row, 1)->text().isEmpty())
            view->setFirstColumnSpanned(row, parent->index(), true);
        widenRowsWithoutBadge(view, parent->child(row));
    }
}

} // namespace

ModelTree::ModelTree(Selection &selection)
    : m_selection(selection), m_filter(new QLineEdit), m_view(makeTable("Models")),
      m_items(new QStandardItemModel(0, 2, this)), m_count(makeLabel(Look::Dim))
{
    setObjectName("panel");
    setAttribute(Qt::WA_StyledBackground);
    m_filter->setAccessibleName("Filter");
    m_filter->setPlaceholderText("Filter models (Ctrl+F)");
    m_filter->setClearButtonEnabled(true);
    m_count->setAccessibleName("Model count");
    m_count->setWordWrap(true);
    m_view->setModel(m_items);
    m_view->setRootIsDecorated(true);
    m_view->setIndentation(12);
    m_view->setHeaderHidden(true);
    m_view->header()->setStretchLastSection(false);
    m_view->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_view->header()->setSectionResizeMode(1, QHeaderView::Fixed);
    m_view->setColumnWidth(1, fontMetrics().horizontalAdvance("▲ +100.0%") + 22);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 6);
    layout->addWidget(m_filter);
    layout->addWidget(m_view);
    layout->addWidget(m_count);

    addCommand(this, "&Filter Models", {QKeySequence::Find}, [this] {
        m_filter->setFocus();
        m_filter->selectAll();
    });
    connect(m_filter, &QLineEdit::textChanged, &selection, &Selection::setFilter);
    connect(m_filter, &QLineEdit::returnPressed, this, [this] {
        if (!m_itemOfModel.empty() && !m_itemOfModel.contains(m_selection.model()))
            m_selection.selectModel(*m_itemOfModel.begin()->first);
        m_view->setFocus();
    });
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex &current) {
                const QVariant index = current.siblingAtColumn(0).data(modelIndexRole);
                if (!m_isUpdating && index.isValid())
                    m_selection.selectModel(m_selection.overview().models.at(index.toUInt()));
            });
    connect(&selection, &Selection::overviewChanged, this, &ModelTree::rebuild);
    connect(&selection, &Selection::filterChanged, this, &ModelTree::rebuild);
    connect(&selection, &Selection::modelChanged, this, &ModelTree::followSelection);
}

void ModelTree::rebuild()
{
    const QScopedValueRollback updating(m_isUpdating, true);
    const Overview &overview = m_selection.overview();
    std::map<SeriesId, const Finding *> worstOfSeries;
    for (const Finding &finding : overview.findings) {
        if (finding.isOpenRegression())
            worstOfSeries.try_emplace(finding.series, &finding);
    }
    std::vector<const Model *> shown;
    for (const Model &model : overview.models) {
        if (m_selection.passesFilter(model.benchmark))
            shown.push_back(&model);
    }

    m_itemOfModel.clear();
    m_items->setRowCount(0);
    Folders folders(shown, m_items->invisibleRootItem());
    for (const Model *model : shown) {
        const auto [parent, name] = folders.place(model->benchmark);
        auto *item = new QStandardItem(qs(name));
        item->setData(static_cast<uint>(model - overview.models.data()), modelIndexRole);
        item->setToolTip(plainToolTip(model->benchmark));
        parent->appendRow({item, makeBadge(worstOpenRegression(overview, *model, worstOfSeries))});
        m_itemOfModel[model] = item;
    }
    widenRowsWithoutBadge(m_view, m_items->invisibleRootItem());
    m_view->expandAll();
    const QString all = qs(counted(overview.models.size(), "model"));
    if (shown.size() == overview.models.size())
        m_count->setText(all);
    else
        m_count->setText(shown.empty() ? "No model has all these words. Try fewer."
                                       : QString("%1 of %2").arg(shown.size()).arg(all));
    followSelection();
}

void ModelTree::followSelection()
{
    const QScopedValueRollback updating(m_isUpdating, true);
    const auto found = m_itemOfModel.find(m_selection.model());
    m_view->setCurrentIndex(found == m_itemOfModel.end() ? QModelIndex() : found->second->index());
}

} // namespace benchtrail
