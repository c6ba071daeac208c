#pragma once

#include <QWidget>

#include <vector>

class QLabel;
class QTreeView;

namespace benchtrail {

class Selection;
class TableModel;
struct Finding;

/// The findings of the models that pass the filter, worst first. Choosing one selects it.
class FindingsList : public QWidget
{
public:
    explicit FindingsList(Selection &selection);

private:
    void rebuild();
    void moveBy(int rows);

    Selection &m_selection;
    QLabel *m_summary;
    QTreeView *m_view;
    TableModel *m_table;
    std::vector<const Finding *> m_shown;
};

} // namespace benchtrail
