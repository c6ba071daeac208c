#pragma once

#include "model/results/Series.h"

#include <QComboBox>

#include <vector>

namespace benchtrail {

class Selection;

/// A series of an incident, to measure again. It follows the incident that is selected elsewhere.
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

    explicit IncidentChooser(const Selection &selection);

    /// Null while there is no incident.
    const Choice *choice() const;

private:
    void refresh(const Selection &selection);

    std::vector<Choice> m_choices;
    bool m_followsSelection = true;
};

} // namespace benchtrail
