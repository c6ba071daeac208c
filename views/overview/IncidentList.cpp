#include "views/overview/IncidentList.h"

#include "model/answers/Overview.h"
#include "model/base/Text.h"
#include "model/base/Time.h"
#include "model/report/IncidentText.h"
#include "model/results/Commit.h"
#include "model/triage/Finding.h"
#include "views/models/FindingsList.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/table/TableModel.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QCheckBox>

#include <fmt/format.h>

#include <memory>
#include <string>

namespace benchtrail {

namespace {

std::vector<Cell> cellsOf(const Incident &incident, const Overview &overview)
{
    const Finding &worst = overview.findings[incident.findings.front()];
    const Commit &commit = overview.timeline.at(incident.commit);
    const std::string state = stateOf(incident, overview);
    return {changeCell(worst.before, worst.after, worst.unit,
                       incident.isRecovered || incident.isClosed ? theme().dimText
                                                                 : colourOf(incident.direction)),
            nameCell(worst.key.benchmark),
            {withThousands(std::ssize(incident.findings)),
             {},
             static_cast<double>(incident.findings.size()),
             false,
             {},
             [&](double) {
                 return fmt::format("{} of {}, on {}", affectedMetrics(incident, overview),
                                    affectedModels(incident, overview),
                                    affectedMachines(incident, overview));
             }},
            {commit.bestTime() ? isoDate(*commit.bestTime()) : "", theme().dimText,
             static_cast<double>(*commit.position)},
            {(state.empty() ? "" : state + " · ") + culpritOf(incident, overview.timeline)}};
}

} // namespace

IncidentList::IncidentList(Context &context)
    : Table(
        context, "Incidents",
        {{"Worst", Qt::AlignRight},
         {"In", Qt::AlignLeft, 2},
         {"Findings", Qt::AlignRight, 0, 0, "How many series moved in the same range of commits."},
         {"Date"},
         {"Cause", Qt::AlignLeft, 2}}),
      m_selection(context.selection), m_headline(makeLabel(Look::Heading)),
      m_showsAll(new QCheckBox("Closed ones and improvements too"))
{
    m_headline->setAccessibleName("Headline");
    m_showsAll->setAccessibleName("All incidents");
    addCommand(this, "Also Closed Incidents and &Improvements", {{"I"}},
               [this] { m_showsAll->click(); });
    connect(m_showsAll, &QCheckBox::toggled, this, &IncidentList::refresh);
    connect(&m_selection, &Selection::scopeChanged, this, whenVisible(this, [this] { refresh(); }));
    connect(this, &Table::chosen, this, [this](std::size_t row) {
        m_selection.selectIncident(*m_shown.at(row));
        m_selection.show(Screen::Models);
    });
}

void IncidentList::refresh()
{
    const std::shared_ptr<const Overview> overview = m_selection.sharedOverview();
    std::size_t open = 0;
    m_shown.clear();
    for (const Incident &incident : overview->incidents) {
        if (!m_selection.isInScope(incident))
            continue;
        open += incident.isOpen() ? 1U : 0U;
        if (incident.isOpen() || m_showsAll->isChecked())
            m_shown.push_back(&incident);
    }
    const bool isShort = overview->timeline.mainLine().size() < 6;
    m_headline->setText(qs(open > 0  ? counted(open, "open incident")
                           : isShort ? "Too little history for trends"
                                     : "No open incident"));
    setRows(
        {m_shown.size(),
         [overview, shown = m_shown](std::size_t row) { return cellsOf(*shown[row], *overview); },
         [overview, shown = m_shown](std::size_t row) {
             return overview->timeline.at(shown[row]->commit).name
                    + std::string(nameOf(shown[row]->direction));
         }},
        isShort ? "A noisy series needs about six commits to show a change. Add more results under "
                  "Sources, or hold two commits side by side under Compare."
                : "Nothing within the machine, the range and the filter above got worse and stayed "
                  "so.");
}

} // namespace benchtrail
