#pragma once

#include <QWidget>

#include <map>

class QLabel;
class QLineEdit;
class QStandardItem;
class QStandardItemModel;
class QTreeView;

namespace benchtrail {

class Selection;
struct Model;

/// The models by the parts of their names, each with its worst open regression, under a filter.
class ModelTree : public QWidget
{
public:
    explicit ModelTree(Selection &selection);

private:
    void rebuild();
    void followSelection();

    Selection &m_selection;
    QLineEdit *m_filter;
    QTreeView *m_view;
    QStandardItemModel *m_items;
    QLabel *m_count;
    std::map<const Model *, QStandardItem *> m_itemOfModel;
    bool m_isUpdating = false;
};

} // namespace benchtrail
