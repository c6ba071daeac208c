#pragma once

#include "model/triage/Incident.h"
#include "views/shell/Context.h"
#include "views/table/Table.h"

#include <vector>

class QCheckBox;
class QLabel;

namespace benchtrail {

class Selection;

/// The open incidents in scope, worst first. Choosing one leads to its plots.
class IncidentList : public Table
{
public:
    explicit IncidentList(Context &context);

    QLabel *headline() const { return m_headline; }
    QCheckBox *showsAll() const { return m_showsAll; }

private:
    void refresh();

    Selection &m_selection;
    QLabel *m_headline;
    QCheckBox *m_showsAll;
    std::vector<const Incident *> m_shown;
};

} // namespace benchtrail
