#pragma once

#include "model/triage/Agenda.h"
#include "views/shell/Live.h"
#include "views/shell/Selection.h"

#include <QObject>

namespace benchtrail {

/// The incident that the selected range came from. Choosing one moves the selection to it, and
/// selecting another range lets go of it.
class IncidentFocus : public QObject
{
    Q_OBJECT

public:
    IncidentFocus(const Live<Agenda> &agenda, Selection &selection);

    /// One of the current agenda's, or null.
    const Incident *incident() const { return m_incident; }
    void selectIncident(const Incident &incident);
    void selectFinding(const Finding &finding);
    /// Finds the incident again once the agenda has been replaced.
    void followAgenda(const Agenda &previous);

signals:
    /// Also follows every change of the range or of the agenda.
    void changed();
    /// An incident was chosen, and should be brought into view.
    void revealed();

private:
    const Live<Agenda> &m_agenda;
    Selection &m_selection;
    const Incident *m_incident = nullptr;
};

} // namespace benchtrail
