#pragma once

#include "model/ModelHistory.h"

#include <QWidget>

#include <memory>

class QCheckBox;
class QComboBox;
class QLabel;
class QTextBrowser;

namespace benchtrail {

class PlotStack;
class Selection;

/// The model tree, the plots of the selected model, an inspector for the commit under the cursor,
/// and the findings.
class ModelsScreen : public QWidget
{
public:
    explicit ModelsScreen(Selection &selection);

    /// Answers Selection::modelChanged(). The old plots stay up until it comes.
    void showHistory(std::shared_ptr<const ModelHistory> history);

private:
    QWidget *makePlotPanel();
    void followModel();
    void followCommit();

    Selection &m_selection;
    QLabel *m_title;
    QComboBox *m_machines;
    QCheckBox *m_offMain;
    PlotStack *m_plots;
    QTextBrowser *m_inspector;
    std::shared_ptr<const ModelHistory> m_history;
};

} // namespace benchtrail
