#include "views/models/ModelTree.h"

#include "model/base/Text.h"
#include "model/results/Numbers.h"
#include "model/triage/Finding.h"
#include "views/models/ModelNodes.h"
#include "views/models/Overlays.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QAbstractItemDelegate>
#include <QPainter>
#include <QRect>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSize>
#include <QString>
#include <QStyle>
#include <QStyleOptionViewItem>

#include <fmt/format.h>

namespace benchtrail {

namespace {

class NodeDelegate : public QAbstractItemDelegate
{
public:
    NodeDelegate(ModelNodes *nodes, const Selection &selection, const Overlays &overlays)
        : QAbstractItemDelegate(nodes), m_nodes(nodes), m_selection(selection), m_overlays(overlays)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const override
    {
        return {0, option.fontMetrics.height() + 7};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override
    {
        const ModelNodes::Node &node = m_nodes->nodeAt(index);
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, theme().selection);
        QRect area = option.rect.adjusted(3, 0, -8, 0);
        if (const Finding *worst = m_nodes->worstOf(node)) {
            const QString badge =
                qs(formatChange(worst->before, worst->after,
                                relativeChange(worst->before, worst->after) ? "" : worst->unit));
            painter->setPen(theme().regression);
            painter->drawText(area, Qt::AlignRight | Qt::AlignVCenter, badge);
            area.setRight(area.right() - option.fontMetrics.horizontalAdvance(badge) - 8);
        }
        const bool isOverlaid = m_overlays.hasBenchmark(std::string(node.name));
        const QString mark = isOverlaid ? "━ " : "";
        painter->setPen(node.isFolder ? theme().dimText
                        : isOverlaid  ? theme().accent
                                      : theme().text);
        painter->drawText(
            area, Qt::AlignVCenter | Qt::TextSingleLine,
            mark
                + fittedName(m_selection.catalog().names,
                             node.name.substr(0, node.name.size() - (node.isFolder ? 1 : 0)),
                             option.fontMetrics,
                             area.width() - option.fontMetrics.horizontalAdvance(mark),
                             node.start));
    }

private:
    const ModelNodes *m_nodes;
    const Selection &m_selection;
    const Overlays &m_overlays;
};

} // namespace

ModelTree::ModelTree(Context &context, const Live<Agenda> &agenda, Overlays &overlays)
    : m_catalog(context.catalog), m_selection(context.selection), m_agenda(agenda),
      m_overlays(overlays), m_nodes(new ModelNodes(this)),
      m_count(makeParagraph(Look::Dim, "Model count"))
{
    setAccessibleName("Models");
    setModel(m_nodes);
    setItemDelegate(new NodeDelegate(m_nodes, m_selection, overlays));
    setUniformRowHeights(true);
    setIndentation(13);
    setHeaderHidden(true);
    setStyleSheet("QTreeView { padding-top: 6px; }");
    m_count->setContentsMargins(12, 4, 12, 6);
    connect(this, &QTreeView::collapsed, this,
            [this](const QModelIndex &index) { m_collapsed.emplace(m_nodes->nodeAt(index).name); });
    connect(this, &QTreeView::expanded, this, [this](const QModelIndex &index) {
        if (!m_isUpdating)
            m_collapsed.erase(std::string(m_nodes->nodeAt(index).name));
    });
    connect(&m_selection, &Selection::scopeChanged, this, whenVisible(this, [this] { rebuild(); }));
    connect(&m_selection, &Selection::modelChanged, this, &ModelTree::followSelection);
    connect(&agenda, &LiveSignal::changed, this, whenVisible(this, [this] { markRegressions(); }));
    connect(&overlays, &Overlays::changed, this, [this] { viewport()->update(); });
}

void ModelTree::rebuild()
{
    const QScopedValueRollback updating(m_isUpdating, true);
    const int scrolled = verticalScrollBar()->value();
    m_nodes->rebuild(m_catalog.shared(), m_selection);
    markRegressions();
    expandAll();
    for (const std::string &folder : std::set(m_collapsed))
        collapse(m_nodes->indexOf(folder));
    verticalScrollBar()->setValue(scrolled);
    const std::size_t total = m_selection.catalog().models.size();
    if (m_nodes->modelCount() == total)
        m_count->setText(qs(counted(total, "model")));
    else
        m_count->setText(
            m_nodes->modelCount() == 0
                ? "No model has all these words. Try fewer."
                : qs(fmt::format("{} of {}", m_nodes->modelCount(), counted(total, "model"))));
    followSelection();
}

void ModelTree::markRegressions()
{
    m_nodes->markRegressions(m_agenda.shared(), m_selection);
    viewport()->update();
}

void ModelTree::followSelection()
{
    const QScopedValueRollback updating(m_isUpdating, true);
    setCurrentIndex(m_nodes->indexOf(m_selection.place().benchmark));
    viewport()->update();
}

void ModelTree::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QTreeView::currentChanged(current, previous);
    if (!m_isUpdating && current.isValid() && !m_nodes->nodeAt(current).isFolder)
        m_selection.selectModel(std::string(m_nodes->nodeAt(current).name));
}

void ModelTree::mousePressEvent(QMouseEvent *event)
{
    const QModelIndex index = indexAt(event->pos());
    if (event->modifiers().testFlag(Qt::ControlModifier) && index.isValid()
        && !m_nodes->nodeAt(index).isFolder)
        m_overlays.toggleBenchmark(std::string(m_nodes->nodeAt(index).name));
    else
        QTreeView::mousePressEvent(event);
}

} // namespace benchtrail
