#pragma once

#include "model/answers/KernelHistory.h"
#include "model/answers/ModelHistory.h"
#include "model/answers/ProjectSettings.h"
#include "model/triage/Agenda.h"
#include "model/triage/Incident.h"
#include "views/shell/IncidentFocus.h"
#include "views/shell/Live.h"

#include <QString>
#include <QWidget>

#include <memory>
#include <vector>

class QLabel;

namespace benchtrail {

class KernelPane;
class SuspectList;
class PlotCanvas;
class Table;
struct Context;

/// Shows the selected incident, large enough for a projector: its plots, kernels, findings and
/// suspect commits.
class IncidentView : public QWidget
{
public:
    IncidentView(Context &context, const Live<ProjectSettings> &settings,
                 const Live<Agenda> &agenda, IncidentFocus &focus,
                 const Live<ModelHistory> &history, const Live<Incident> &described,
                 const Live<KernelHistory> &kernelHistory, QWidget *changes);

    /// The lists of findings and suspects. The screen puts them into its own layout.
    QWidget *lists() const { return m_lists; }

    /// Returns the selected findings as indices into the agenda's findings.
    std::vector<std::size_t> selectedFindings() const;
    /// The short name of the current suspect commit, or an empty string.
    QString currentSuspect() const;

private:
    void refresh();
    void showState();
    void redraw();

    Context &m_context;
    const Live<Agenda> &m_agenda;
    IncidentFocus &m_focus;
    const Live<ModelHistory> &m_history;
    const Live<Incident> &m_described;
    QLabel *m_headline;
    QLabel *m_state;
    QLabel *m_why;
    PlotCanvas *m_plots;
    KernelPane *m_kernels;
    SuspectList *m_suspects;
    Table *m_findings;
    QWidget *m_lists = nullptr;
    std::vector<std::size_t> m_shown;
    std::pair<std::shared_ptr<const Agenda>, const Incident *> m_source;
};

} // namespace benchtrail
