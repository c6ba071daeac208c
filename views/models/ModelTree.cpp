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

/// Makes a folder only for a prefix that several models share.
class Folders
{
public:
    Folders(const std::vector<const Model *> &models, QStandardItem *root) : m_root(root)
    {
        for (const Model *model : models) {
            const std::string_view name = model->benchmark;
            for (auto slash = name.find('/'); slash != std::string_view::npos;
                 slash = name.find('/', slash + 1))
                ++m_modelsBelow[name.substr(0, slash)];
        }
    }

    /// The folder of a model, and the rest of its name.
    std::pair<QStandardItem *, std::string_view> place(std::string_view name)
    {
        QStandardItem *parent = m_root;
        std::size_t start = 0;
        for (auto slash = name.find('/', 1);
             slash != std::string_view::npos && m_modelsBelow[name.substr(0, slash)] > 1;
             slash = name.find('/', slash + 1)) {
            QStandardItem *&folder = m_items[name.substr(0, slash)];
            if (!folder) {
                folder = new QStandardItem(qs(name.substr(start, slash - start)));
                folder->setForeground(theme().dimText);
                parent->appendRow({folder, new QStandardItem});
            }
            parent = folder;
            start = slash + 1;
        }
        return {parent, name.substr(start)};
    }

private:
    QStandardItem *m_root;
    std::map<std::string_view, int> m_modelsBelow;
    std::map<std::string_view, QStandardItem *> m_items;
};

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
    m_view->setIndentation(14);
    m_view->setHeaderHidden(true);
    m_view->header()->setStretchLastSection(false);
    m_view->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_view->header()->setSectionResizeMode(1, QHeaderView::Fixed);
    m_view->setColumnWidth(1, fontMetrics().horizontalAdvance("▲ +100.0%") + 26);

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
