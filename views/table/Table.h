#pragma once

#include "views/table/TableModel.h"

#include <QKeyEvent>
#include <QModelIndex>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QResizeEvent>
#include <QString>
#include <QTreeView>

#include <optional>
#include <vector>

namespace benchtrail {

struct Context;

/// The table that all screens use. It sorts on a header click, fits its columns, and can be
/// exported.
class Table : public QTreeView
{
    Q_OBJECT

public:
    Table(Context &context, const QString &accessibleName, std::vector<Column> columns = {});

    /// The columns take effect at the next setRows().
    void setColumns(std::vector<Column> columns) { m_columns = std::move(columns); }
    /// Replaces the rows, keeping the current row and the scroll position. `whenEmpty` is shown if
    /// there are no rows, and should say what to do next.
    void setRows(Rows rows, const QString &whenEmpty = {});

    // These take and return the rows' original indices, however the table is sorted.
    std::optional<std::size_t> currentRow() const;
    std::vector<std::size_t> selectedRows() const;
    void setCurrentRow(std::size_t row);
    void moveCurrentBy(int rows);

signals:
    void currentRowChanged(std::size_t row);
    /// Emitted on a click or Enter. For a click on a drawing, `fraction` is the position across the
    /// cell, from 0 to 1.
    void chosen(std::size_t row, std::optional<double> fraction);

protected:
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    void addExports();
    void cycleSort(int column);
    void measureColumns();
    void fitColumns();

    Context &m_context;
    TableModel *m_model;
    std::vector<Column> m_columns;
    std::vector<int> m_naturalWidths;
    QString m_whenEmpty;
    int m_sortColumn = -1;
    bool m_isDescending = false;
    bool m_isRestoring = false;
};

} // namespace benchtrail
