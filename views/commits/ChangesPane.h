#pragma once

#include "model/answers/CommitChanges.h"
#include "model/triage/Agenda.h"
#include "views/shell/Live.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;

namespace benchtrail {

class Table;
struct Context;

/// Shows what a commit changed: its pull request, files and diff, and the series that stepped
/// there.
class ChangesPane : public QWidget
{
public:
    ChangesPane(Context &context, const Live<Agenda> &agenda, const Live<Incident> &described,
                const Live<CommitChanges> &changes);

private:
    void refresh();
    void showFindings(const Commit *commit);

    Context &m_context;
    const Live<Agenda> &m_agenda;
    const Live<CommitChanges> &m_changes;
    QLabel *m_heading;
    Table *m_files;
    QPlainTextEdit *m_diff;
    Table *m_findings;
    /// The name of the commit to show.
    std::string m_commit;
    /// The commit that was selected last, so that hovering does not replace `m_commit`.
    std::optional<CommitId> m_selected;
    std::shared_ptr<const CommitChanges> m_shown;
    std::vector<Finding> m_moved;
};

} // namespace benchtrail
