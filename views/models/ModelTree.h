#pragma once

#include "model/results/Catalog.h"
#include "model/triage/Agenda.h"
#include "views/shell/Live.h"

#include <QModelIndex>
#include <QMouseEvent>
#include <QTreeView>

#include <set>
#include <string>

class QLabel;

namespace benchtrail {

class ModelNodes;
class Overlays;
class Selection;
struct Context;

/// A tree of the models in scope, grouped by the parts of their names. Each model shows its worst
/// open regression.
class ModelTree : public QTreeView
{
public:
    ModelTree(Context &context, const Live<Agenda> &agenda, Overlays &overlays);

    /// The label that says "3 of 12 models", or what to do if no model matches.
    QLabel *countLabel() const { return m_count; }

protected:
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;
    void mousePressEvent(QMouseEvent *event) override;

private:
    void rebuild();
    void markRegressions();
    void followSelection();

    const Live<Catalog> &m_catalog;
    Selection &m_selection;
    const Live<Agenda> &m_agenda;
    Overlays &m_overlays;
    ModelNodes *m_nodes;
    QLabel *m_count;
    std::set<std::string> m_collapsed;
    bool m_isUpdating = false;
};

} // namespace benchtrail
