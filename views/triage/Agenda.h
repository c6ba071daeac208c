#pragma once

#include "model/triage/Incident.h"
#include "views/shell/Context.h"
#include "views/table/Table.h"

#include <string>
#include <vector>

class QLabel;

namespace benchtrail {

class Selection;

/// The incidents of the meeting. Its current row is the selected incident.
class Agenda : public Table
{
public:
    explicit Agenda(Context &context);

    const std::vector<const Incident *> &incidents() const { return m_incidents; }
    QLabel *headline() const { return m_headline; }
    /// The next after the current one that this meeting has not decided, if there is one.
    void advance();
    void select(const std::string &id);

private:
    void refresh();

    Selection &m_selection;
    QLabel *m_headline;
    std::vector<const Incident *> m_incidents;
};

} // namespace benchtrail
