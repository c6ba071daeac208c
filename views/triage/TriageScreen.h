#pragma once

#include "model/answers/IncidentCauses.h"
#include "model/answers/KernelHistory.h"
#include "model/answers/ModelHistory.h"
#include "model/answers/ProjectSettings.h"
#include "model/triage/Agenda.h"
#include "model/triage/Decision.h"
#include "model/triage/Incident.h"
#include "views/shell/IncidentFocus.h"
#include "views/shell/Live.h"

#include <QString>
#include <QWidget>

#include <functional>
#include <string>
#include <vector>

class QAction;
class QCheckBox;
class QLineEdit;

namespace benchtrail {

class AcceptDialog;
class AgendaTable;
class IncidentView;
struct Context;

/// The weekly meeting: one incident at a time, and one key for each decision.
class TriageScreen : public QWidget
{
public:
    TriageScreen(Context &context, const Live<ProjectSettings> &settings,
                 const Live<Agenda> &agenda, IncidentFocus &focus,
                 const Live<ModelHistory> &history, const Live<Incident> &described,
                 const Live<KernelHistory> &kernelHistory, const Live<IncidentCauses> &causes,
                 QWidget *changes, AcceptDialog *acceptDialog);

private:
    using Act = std::function<void(const Incident &)>;

    /// Adds a command that acts on the incident in focus. If `act` throws InputError, the message
    /// is shown in the status bar.
    QAction *addIncidentCommand(const QString &text, const char *key, Act act);
    QWidget *makeRulingBar();
    QWidget *makeDetailBar();
    void showDetails();
    /// Makes a ruling that includes the owner, note and link from the fields.
    Decision rulingWithDetails(const Incident &incident, Action action, const std::string &commit);
    /// Returns the selected incidents, or the one in focus if none is selected.
    std::vector<const Incident *> chosenIncidents(const Incident &focused) const;
    void rule(const Incident &focused, Action action, const std::string &commit = {});
    /// Saves the fields for each chosen incident. An incident with a ruling keeps that ruling; one
    /// without is saved only if the owner was edited.
    void amend(const Incident &focused);
    /// Stores the decisions as a group, which a single Undo takes back.
    void record(const std::vector<Decision> &decisions);
    void undo();
    /// Opens a menu of the other incidents that moved in the same direction, and calls `act` with
    /// `incident` and the chosen one.
    void chooseOther(const Incident &incident,
                     const std::function<void(const Incident &, const Incident &)> &act);
    void askForCommit();
    void offerGoldens(const Incident &incident);
    void endMeeting();

    Context &m_context;
    const Live<ProjectSettings> &m_settings;
    const Live<Agenda> &m_agenda;
    IncidentFocus &m_focus;
    AcceptDialog *m_acceptDialog;
    AgendaTable *m_table;
    IncidentView *m_view;
    QLineEdit *m_owner;
    QLineEdit *m_note;
    QLineEdit *m_link;
    QCheckBox *m_pictures;
    /// The id of the incident whose details the fields hold.
    std::string m_detailed;
    /// The undo stack. For each user action, it holds the id of the incident that was in focus and
    /// the number of decisions made.
    std::vector<std::pair<std::string, std::size_t>> m_decided;
};

} // namespace benchtrail
