#include "views/collect/IncidentChooser.h"

#include "model/base/Text.h"
#include "model/results/Numbers.h"
#include "views/widgets/Widgets.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {

IncidentChooser::IncidentChooser(const Live<Catalog> &catalog, const Live<Agenda> &agenda,
                                 const IncidentFocus &focus)
{
    setAccessibleName("Incident to measure");
    setPlaceholderText("No open incident. `benchtrail ab` and `bisect` take any two revisions.");
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    const std::function<void()> request = whenVisible(this, [this, &catalog, &agenda, &focus] {
        refresh(catalog->timeline, *agenda, focus.incident());
    });
    connect(&agenda, &LiveSignal::changed, this, request);
    connect(&focus, &IncidentFocus::revealed, this, [this, request] {
        m_followsSelection = true;
        request();
    });
}

const IncidentChooser::Choice *IncidentChooser::choice() const
{
    return currentIndex() < 0 ? nullptr : &m_choices.at(static_cast<std::size_t>(currentIndex()));
}

void IncidentChooser::refresh(const Timeline &timeline, const Agenda &agenda,
                              const Incident *inFocus)
{
    constexpr std::size_t mostListed = 500;
    const Choice before = choice() && !m_followsSelection ? *choice() : Choice();
    m_followsSelection = false;
    clear();
    m_choices.clear();
    int selected = 0;
    for (const Incident &incident : agenda.incidents) {
        if (&incident == inFocus)
            selected = count();
        else if (!incident.isOpen() || m_choices.size() > mostListed)
            continue;
        for (const std::size_t index : incident.findings) {
            const Finding &finding = agenda.findings[index];
            const Choice &added = m_choices.emplace_back(
                Choice{finding.key, timeline.at(incident.previousCommit).name,
                       timeline.at(incident.commit).name});
            addItem(qs(fmt::format(
                "{}..{}  {} {} {} on {}", shortName(added.base), shortName(added.head),
                elided(finding.key.benchmark, 50), finding.key.metric,
                formatChange(finding.before, finding.after, finding.unit), finding.key.machine)));
        }
    }
    const auto kept = std::ranges::find(m_choices, before);
    setCurrentIndex(kept == m_choices.end() ? selected
                                            : static_cast<int>(kept - m_choices.begin()));
}

} // namespace benchtrail
