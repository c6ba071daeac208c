#pragma once

#include "model/answers/ProjectSettings.h"
#include "model/triage/Agenda.h"
#include "views/shell/Live.h"
#include "views/table/Table.h"

#include <QWidget>

class QLabel;

namespace benchtrail {

struct Context;

/// Shows the evidence for the selected incident's cause, and the commits that could have caused it.
class SuspectList : public QWidget
{
public:
    SuspectList(Context &context, const Live<ProjectSettings> &settings, const Live<Agenda> &agenda,
                const Live<Incident> &described);

    /// The short name of the current row's commit, or an empty string.
    QString current() const;

private:
    void refresh();

    Context &m_context;
    const Live<ProjectSettings> &m_settings;
    const Live<Agenda> &m_agenda;
    const Live<Incident> &m_described;
    QLabel *m_evidence;
    Table *m_table;
};

} // namespace benchtrail
