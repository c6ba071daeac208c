#pragma once

#include "model/answers/ModelHistory.h"
#include "model/results/Commit.h"
#include "views/shell/Live.h"

#include <QList>
#include <QWidget>

#include <optional>
#include <vector>

class QAction;
class QComboBox;
class QMenu;

namespace benchtrail {

class NameLabel;
class Overlays;
class PlotStack;
struct Context;

/// The bar above the plots: the model's name, and the machine, overlay, axis and scale controls.
class PlotBar : public QWidget
{
public:
    PlotBar(Context &context, const Live<ModelHistory> &history, Overlays &overlays,
            PlotStack *plots);

private:
    void followHistory();
    void applyChoices();
    void fillOverlayMenu(QMenu &menu);
    /// The commits off the main line at which the model has a value, newest first.
    std::vector<const Commit *> offMainCommits() const;
    void overlayCommit(std::optional<CommitId> commit);

    Context &m_context;
    const Live<ModelHistory> &m_history;
    Overlays &m_overlays;
    PlotStack *m_plots;
    NameLabel *m_title;
    QComboBox *m_machines;
    QComboBox *m_axis;
    QComboBox *m_scale;
    QList<QAction *> m_overlayActions;
    QAction *m_offMain = nullptr;
};

} // namespace benchtrail
