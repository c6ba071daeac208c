#include "views/table/Table.h"

#include "model/base/Text.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/table/TableText.h"
#include "views/widgets/FileDialogs.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QAbstractItemDelegate>
#include <QAbstractItemView>
#include <QApplication>
#include <QByteArray>
#include <QClipboard>
#include <QHeaderView>
#include <QHelpEvent>
#include <QItemSelectionModel>
#include <QKeySequence>
#include <QPainter>
#include <QRect>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSize>
#include <QStyle>
#include <QStyleOptionViewItem>
#include <QToolTip>

#include <algorithm>
#include <functional>
#include <numeric>
#include <string>

namespace benchtrail {

namespace {

constexpr int padding = 8;
constexpr int widestText = 460;
constexpr int narrowestFlexible = 70;

double fractionAcross(const QRect &cell, int x)
{
    return std::clamp((x - cell.left() - padding) / std::max(cell.width() - 2.0 * padding, 1.0),
                      0.0, 0.9999);
}

class CellDelegate : public QAbstractItemDelegate
{
public:
    CellDelegate(TableModel *model, const Selection &selection)
        : QAbstractItemDelegate(model), m_model(model), m_selection(selection)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const override
    {
        return {0, option.fontMetrics.height() + 9};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override
    {
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, theme().selection);
        const Cell &cell = m_model->cell(index.row(), index.column());
        const QRect area = option.rect.adjusted(padding, 0, -padding, 0);
        painter->save();
        if (cell.draw) {
            cell.draw(*painter, area);
        } else {
            const Qt::Alignment alignment =
                m_model->columns()[static_cast<std::size_t>(index.column())].alignment;
            painter->setPen(cell.colour.isValid() ? cell.colour : theme().text);
            painter->drawText(
                area, static_cast<int>((alignment | Qt::AlignVCenter).toInt()) | Qt::TextSingleLine,
                cell.isName
                    ? fittedName(m_selection.catalog().names, cell.text, option.fontMetrics,
                                 area.width())
                    : option.fontMetrics.elidedText(
                        qs(cell.text), cell.text.starts_with('/') ? Qt::ElideLeft : Qt::ElideRight,
                        area.width()));
        }
        painter->restore();
    }

    bool helpEvent(QHelpEvent *event, QAbstractItemView *view, const QStyleOptionViewItem &option,
                   const QModelIndex &index) override
    {
        if (!index.isValid())
            return false;
        const Cell &cell = m_model->cell(index.row(), index.column());
        const bool isCut =
            option.fontMetrics.horizontalAdvance(qs(cell.text)) > option.rect.width() - 2 * padding;
        QToolTip::showText(event->globalPos(),
                           plainToolTip(cell.explain
                                            ? cell.explain(fractionAcross(option.rect, event->x()))
                                        : isCut ? cell.text
                                                : ""),
                           view);
        return true;
    }

private:
    const TableModel *m_model;
    const Selection &m_selection;
};

} // namespace

Table::Table(Context &context, const QString &accessibleName, std::vector<Column> columns)
    : m_context(context), m_model(new TableModel(this)), m_columns(std::move(columns))
{
    setAccessibleName(accessibleName);
    setModel(m_model);
    setItemDelegate(new CellDelegate(m_model, context.selection));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setEditTriggers(NoEditTriggers);
    setSelectionMode(ExtendedSelection);
    setContextMenuPolicy(Qt::ActionsContextMenu);

    header()->setSectionsMovable(false);
    header()->setSectionsClickable(true);
    header()->setMinimumSectionSize(20);
    connect(header(), &QHeaderView::sectionClicked, this, &Table::cycleSort);
    addExports();
    setRows({});
}

void Table::addExports()
{
    const auto add = [this](const QString &text, const QKeySequence &key,
                            std::function<void()> run) {
        addCommand(this, text, {key}, std::move(run))->setShortcutContext(Qt::WidgetShortcut);
    };
    const auto all = [this] {
        std::vector<int> positions(m_model->rows().count);
        std::iota(positions.begin(), positions.end(), 0);
        return positions;
    };
    const auto copy = [this](const std::string &text) {
        QApplication::clipboard()->setText(qs(text));
        emit m_context.requests.announce("Copied.");
    };
    add("Copy Selected Rows", QKeySequence::Copy, [this, copy] {
        std::vector<int> positions;
        for (const QModelIndex &row : selectionModel()->selectedRows())
            positions.push_back(row.row());
        std::ranges::sort(positions);
        copy(tableAsCsv(*m_model, positions));
    });
    add("Copy Table as Markdown", {"Ctrl+Alt+M"},
        [this, all, copy] { copy(tableAsMarkdown(*m_model, all())); });
    add("Copy Table as CSV", {"Ctrl+Alt+C"},
        [this, all, copy] { copy(tableAsCsv(*m_model, all())); });
    add("Copy Table as a Picture", {"Ctrl+Alt+P"},
        [this] { QApplication::clipboard()->setImage(grab().toImage()); });
    add("Save Table…", {"Ctrl+Alt+S"}, [this, all] {
        chooseFileToSave(this, accessibleName().toLower() + ".csv", "CSV or Markdown (*.csv *.md)",
                         [this, all](const QString &file) {
                             emit m_context.requests.save(
                                 file, QByteArray::fromStdString(
                                           file.endsWith(".md") ? tableAsMarkdown(*m_model, all())
                                                                : tableAsCsv(*m_model, all())));
                         });
    });
    add("Sort by the Next Column", {"Ctrl+Alt+O"}, [this] {
        cycleSort(m_sortColumn >= 0 && !m_isDescending
                      ? m_sortColumn
                      : (m_sortColumn + 1) % m_model->columnCount());
    });
}

void Table::setRows(Rows rows, const QString &whenEmpty)
{
    const QScopedValueRollback restoring(m_isRestoring, true);
    const std::optional<std::size_t> current = currentRow();
    const std::string identity =
        current && m_model->rows().identify ? m_model->rows().identify(*current) : "";
    const int scrolled = verticalScrollBar()->value();
    const bool wasSelected = selectionModel()->hasSelection();
    m_whenEmpty = whenEmpty;
    m_model->setContents(m_columns, std::move(rows));
    measureColumns();
    for (std::size_t row = 0;
         !identity.empty() && m_model->rows().identify && row < m_model->rows().count; ++row) {
        if (m_model->rows().identify(row) != identity)
            continue;
        setCurrentRow(row);
        // Keyboard focus alone makes a row current. Do not turn that into a selection.
        if (!wasSelected)
            clearSelection();
        break;
    }
    if (scrolled > 0)
        executeDelayedItemsLayout();
    verticalScrollBar()->setValue(scrolled);
    header()->setVisible(m_model->rowCount() > 0);
    fitColumns();
}

/// Repeated clicks on a column sort ascending, then descending, then in the original order.
void Table::cycleSort(int column)
{
    const QScopedValueRollback restoring(m_isRestoring, true);
    const std::optional<std::size_t> current = currentRow();
    const bool wasSelected = selectionModel()->hasSelection();
    const bool isSame = column == m_sortColumn;
    m_sortColumn = isSame && m_isDescending ? -1 : column;
    m_isDescending = isSame && !m_isDescending;
    m_model->sort(m_sortColumn, m_isDescending ? Qt::DescendingOrder : Qt::AscendingOrder);
    if (current)
        setCurrentRow(*current);
    if (!wasSelected)
        clearSelection();
    scrollToTop();
    measureColumns();
    fitColumns();
}

void Table::measureColumns()
{
    constexpr int firstRows = 40;
    std::vector<int> widest(m_model->columns().size());
    std::vector<std::size_t> longest(widest.size());
    const int stride = 1 + m_model->rowCount() / 200;
    for (int position = 0; position < m_model->rowCount();
         position += position < firstRows ? 1 : stride) {
        for (std::size_t column = 0; column < longest.size(); ++column) {
            const std::string &text = m_model->cell(position, static_cast<int>(column)).text;
            // Measuring text is slow, so beyond the first rows a text is measured only if it is
            // longer than all texts before it.
            if (widest[column] < widestText
                && (position < firstRows ? 4 * text.size() > 3 * longest[column]
                                         : text.size() > longest[column]))
                widest[column] =
                    std::max(widest[column], fontMetrics().horizontalAdvance(qs(text)));
            longest[column] = std::max(longest[column], text.size());
        }
    }
    m_naturalWidths.clear();
    for (const Column &column : m_model->columns()) {
        const int ofText =
            widest[m_naturalWidths.size()] + (m_model->rowCount() > firstRows ? 12 : 4);
        const int ofTitle = fontMetrics().horizontalAdvance(
                                m_model
                                    ->headerData(static_cast<int>(m_naturalWidths.size()),
                                                 Qt::Horizontal, Qt::DisplayRole)
                                    .toString())
                            + 6;
        m_naturalWidths.push_back(2 * padding
                                  + (column.drawingWidth > 0
                                         ? column.drawingWidth
                                         : std::max(std::min(ofText, widestText), ofTitle)));
    }
}

void Table::fitColumns()
{
    const std::vector<Column> &columns = m_model->columns();
    if (m_naturalWidths.size() != columns.size())
        return; // resetting the model resizes the view before the columns are measured
    std::vector<int> widths = m_naturalWidths;
    // When a column reaches its minimum width, the next round shrinks the others by the remainder.
    for (std::size_t round = 0; round < columns.size(); ++round) {
        const int spare = viewport()->width() - std::accumulate(widths.begin(), widths.end(), 0);
        if (round > 0 && spare >= 0)
            break;
        // Spare room goes to drawings. Missing room is taken mostly from the widest columns.
        std::vector<int> weights(columns.size());
        for (std::size_t i = 0; i < columns.size(); ++i)
            weights[i] = columns[i].flexibility
                         * (spare >= 0 ? std::min(columns[i].drawingWidth, 1)
                                       : std::max(widths[i] - narrowestFlexible, 0));
        const double total = std::max(std::accumulate(weights.begin(), weights.end(), 0), 1);
        for (std::size_t i = 0; i < columns.size(); ++i)
            widths[i] =
                std::max(widths[i] + static_cast<int>(std::floor(spare / total * weights[i])),
                         std::min(widths[i], narrowestFlexible));
    }
    for (std::size_t i = 0; i < columns.size(); ++i)
        setColumnWidth(static_cast<int>(i), widths[i]);
    header()->setStretchLastSection(!columns.empty() && columns.back().alignment == Qt::AlignLeft);
}

std::optional<std::size_t> Table::currentRow() const
{
    return currentIndex().isValid() ? std::optional(m_model->rowAt(currentIndex().row()))
                                    : std::nullopt;
}

std::vector<std::size_t> Table::selectedRows() const
{
    std::vector<std::size_t> rows;
    for (const QModelIndex &row : selectionModel()->selectedRows())
        rows.push_back(m_model->rowAt(row.row()));
    return rows;
}

void Table::setCurrentRow(std::size_t row)
{
    selectionModel()->setCurrentIndex(m_model->index(m_model->positionOf(row), 0),
                                      QItemSelectionModel::ClearAndSelect
                                          | QItemSelectionModel::Rows);
}

void Table::moveCurrentBy(int rows)
{
    if (m_model->rowCount() > 0)
        setCurrentRow(
            m_model->rowAt(std::clamp(currentIndex().row() + rows, 0, m_model->rowCount() - 1)));
}

void Table::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QTreeView::currentChanged(current, previous);
    if (current.isValid() && !m_isRestoring)
        emit currentRowChanged(m_model->rowAt(current.row()));
}

void Table::mouseReleaseEvent(QMouseEvent *event)
{
    QTreeView::mouseReleaseEvent(event);
    const QModelIndex index = indexAt(event->pos());
    if (!index.isValid() || event->button() != Qt::LeftButton || event->modifiers()
        || selectionModel()->selectedRows().size() > 1)
        return;
    const bool isDrawing =
        m_model->columns()[static_cast<std::size_t>(index.column())].drawingWidth > 0;
    emit chosen(m_model->rowAt(index.row()),
                isDrawing ? std::optional(fractionAcross(visualRect(index), event->pos().x()))
                          : std::nullopt);
}

void Table::keyPressEvent(QKeyEvent *event)
{
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        && m_model->rowCount() > 0)
        emit chosen(currentRow().value_or(m_model->rowAt(0)), std::nullopt);
    else
        QTreeView::keyPressEvent(event);
}

void Table::resizeEvent(QResizeEvent *event)
{
    QTreeView::resizeEvent(event);
    fitColumns();
}

void Table::paintEvent(QPaintEvent *event)
{
    QTreeView::paintEvent(event);
    if (m_model->rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(theme().dimText);
    painter.drawText(viewport()->rect().adjusted(24, 8, -24, -8),
                     Qt::AlignCenter | Qt::TextWordWrap, m_whenEmpty);
}

} // namespace benchtrail
