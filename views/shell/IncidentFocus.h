#pragma once

#include "model/triage/Agenda.h"
#include "views/shell/Live.h"
#include "views/shell/Selection.h"

#include <QObject>

namespace benchtrail {

/// Tracks the incident that the selected range came from. Selecting an incident moves the selection
/// to it, and selecting another range clears the focus.
class IncidentFocus : public QObject
{
    Q_OBJECT

public:
    IncidentFocus(const Live<Agenda> &agenda, Selection &selection);

    /// Points into the current agenda, or is null.
    const Incident *incident() const { return m_incident; }
    void selectIncident(const Incident &incident);
    void selectFinding(const Finding &finding);
    /// Finds the incident again once the agenda has been replaced.
    void followAgenda(const Agenda &previous);

signals:
    /// Also emitted after every change of the selected range or of the agenda.
    void changed();
    /// An incident was chosen, and should be brought into view.
    void revealed();

private:
    const Live<Agenda> &m_agenda;
    Selection &m_selection;
    const Incident *m_incident = nullptr;
};

} // namespace benchtrail
