#pragma once

#include "model/results/Catalog.h"
#include "model/results/Series.h"
#include "model/triage/Agenda.h"
#include "views/shell/IncidentFocus.h"
#include "views/shell/Live.h"

#include <QComboBox>

#include <vector>

namespace benchtrail {

/// Chooses a series of an incident to measure again. It follows the incident that is selected on
/// other screens.
class IncidentChooser : public QComboBox
{
public:
    struct Choice
    {
        SeriesKey key;
        std::string base;
        std::string head;

        bool operator==(const Choice &) const = default;
    };

    IncidentChooser(const Live<Catalog> &catalog, const Live<Agenda> &agenda,
                    const IncidentFocus &focus);

    /// Null while there is no incident.
    const Choice *choice() const;

private:
    void refresh(const Timeline &timeline, const Agenda &agenda, const Incident *inFocus);

    std::vector<Choice> m_choices;
    bool m_followsSelection = true;
};

} // namespace benchtrail
