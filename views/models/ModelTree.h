#pragma once

#include <QModelIndex>
#include <QMouseEvent>
#include <QTreeView>

#include <set>
#include <string>

class QLabel;

namespace benchtrail {

class ModelNodes;
class Selection;

/// The models in scope by the parts of their names, each with its worst open regression.
class ModelTree : public QTreeView
{
public:
    explicit ModelTree(Selection &selection);

    /// "3 of 12 models", or what to do if there is none.
    QLabel *countLabel() const { return m_count; }

protected:
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;
    void mousePressEvent(QMouseEvent *event) override;

private:
    void rebuild();
    void followSelection();

    Selection &m_selection;
    ModelNodes *m_nodes;
    QLabel *m_count;
    std::set<std::string> m_collapsed;
    bool m_isUpdating = false;
};

/// Lays a benchmark over the plots of the others, or takes it off again.
void toggleOverlay(Selection &selection, const std::string &benchmark);

} // namespace benchtrail
