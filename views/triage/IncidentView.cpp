#include "views/triage/IncidentView.h"

#include "model/answers/ModelHistory.h"
#include "model/base/Text.h"
#include "model/report/IncidentText.h"
#include "model/report/Why.h"
#include "model/results/Commit.h"
#include "model/results/Numbers.h"
#include "model/triage/Finding.h"
#include "model/triage/Triage.h"
#include "views/kernels/KernelPane.h"
#include "views/models/SuspectList.h"
#include "views/plots/PlotCanvas.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/table/Cells.h"
#include "views/table/Table.h"
#include "views/table/TableModel.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QFont>
#include <QScrollArea>
#include <QSplitter>

#include <fmt/format.h>

#include <optional>
#include <string>
#include <utility>

namespace benchtrail {

namespace {

constexpr double commitsAround = 60;

} // namespace

IncidentView::IncidentView(Context &context, const Live<ProjectSettings> &settings,
                           const Live<Agenda> &agenda, IncidentFocus &focus,
                           const Live<ModelHistory> &history, const Live<Incident> &described,
                           const Live<KernelHistory> &kernelHistory, QWidget *changes)
    : m_context(context), m_agenda(agenda), m_focus(focus), m_history(history),
      m_described(described), m_headline(makeParagraph(Look::Title, "Incident")),
      m_state(makeParagraph(Look::Normal, "Incident state")),
      m_why(makeParagraph(Look::Normal, "Why")), m_plots(new PlotCanvas),
      m_kernels(new KernelPane(context, kernelHistory)),
      m_suspects(new SuspectList(context, settings, agenda, described)),
      m_findings(new Table(context, "Affected",
                           {{"Change", Qt::AlignRight},
                            {"Model", Qt::AlignLeft, 1},
                            {"Metric", Qt::AlignLeft, 1},
                            {"Machine", Qt::AlignLeft, 3}}))
{
    QFont font = m_headline->font();
    font.setPointSizeF(font.pointSizeF() * 0.8);
    m_headline->setFont(font);
    m_headline->setContentsMargins(12, 8, 12, 0);
    m_state->setContentsMargins(12, 2, 12, 2);
    auto *scroller = new QScrollArea;
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidget(m_plots);
    m_lists = makeSplitter("triage-lists", Qt::Horizontal, {m_findings, m_suspects}, {3800, 6200});
    m_why->setContentsMargins(12, 6, 12, 0);
    m_why->hide();
    QTabWidget *tabs =
        makeTabs("Plots and kernels", {{"Plots", makeColumn({m_why, scroller}, scroller)},
                                       {"Kernels", m_kernels},
                                       {"Changes", changes}});
    addKernelsCommand(this, tabs);
    addCommand(this, "Show or Hide the &Changes", {{"C"}}, [tabs, changes] {
        tabs->setCurrentWidget(changes->isVisible() ? tabs->widget(0) : changes);
    });
    fill(this, makeColumn({m_headline, m_state, tabs}, tabs));
    connect(&focus, &IncidentFocus::changed, this, whenVisible(this, [this] { refresh(); }));
    connect(&history, &LiveSignal::changed, this, whenVisible(this, [this] { redraw(); }));
    connect(&described, &LiveSignal::changed, this, whenVisible(this, [this] { showState(); }));
    connect(m_findings, &Table::currentRowChanged, this, [this](std::size_t row) {
        m_focus.selectFinding(m_agenda->findings.at(m_shown.at(row)));
    });
}

void IncidentView::refresh()
{
    const std::shared_ptr<const Agenda> agenda = m_agenda.shared();
    const Catalog &catalog = *m_context.catalog;
    const Incident *incident = m_focus.incident();
    if (std::exchange(m_source, {agenda, incident}) == std::pair(agenda, incident))
        return;
    m_shown = incident ? incident->findings : std::vector<std::size_t>();
    m_findings->setRows(
        {m_shown.size(), [agenda, shown = m_shown](std::size_t row) -> std::vector<Cell> {
             const Finding &finding = agenda->findings[shown[row]];
             return {
                 changeCell(finding.before, finding.after, finding.unit,
                            colourOf(finding.direction)),
                 nameCell(finding.key.benchmark),
                 {finding.key.metric + (finding.type == FindingType::Golden ? " (golden)" : "")},
                 {finding.key.machine}};
         }});
    redraw();
    if (!incident) {
        showState();
        m_headline->setText("Nothing to decide");
        return m_state->setText("End the meeting to write its minutes.");
    }
    const Finding &worst = agenda->findings[incident->findings.front()];
    m_headline->setText(qs(fmt::format(
        "{} in {} of {}{}", formatChange(worst.before, worst.after, worst.unit), worst.key.metric,
        catalog.names.shortened(worst.key.benchmark, 70),
        worst.key.machine == defaultMachine ? "" : " on " + elided(worst.key.machine, 30))));
    showState();
}

void IncidentView::showState()
{
    const Incident *incident = m_focus.incident();
    const bool isDescribed = incident && m_described.shared() && m_described->id == incident->id;
    showWhy(m_why, isDescribed ? whyOf(m_described->explanations, 1) : "");
    m_kernels->setExplanations(
        isDescribed ? KernelPane::Explanations(m_described.shared(), &m_described->explanations)
                    : nullptr);
    if (!incident)
        return;
    const std::shared_ptr<const Agenda> agenda = m_agenda.shared();
    const Catalog &catalog = *m_context.catalog;
    // Name no commit until the cause has been loaded, as it could be an innocent one.
    std::vector<std::string> facts = {
        incident->blamedCommit.empty() ? "Cause: …" : culpritOf(*incident, catalog.timeline)};
    if (isDescribed)
        facts = {fmt::format("Cause: {}", nameOf(m_described->cause.value())),
                 culpritOf(*m_described, catalog.timeline)};
    if (isDescribed && !m_described->evidence.empty()
        && m_described->evidence.front().kind == EvidenceKind::PartOfFamily)
        facts.push_back(m_described->evidence.front().reading);
    if (incident->ruling)
        facts.push_back(describe(agenda->decisions[*incident->ruling]));
    if (const Decision *details = detailsOf(*incident, *agenda); details && !details->isRuling())
        facts.push_back(describe(*details));
    if (const std::optional<CommitId> fix = proposedFix(*incident, *agenda, catalog.timeline))
        facts.push_back(fmt::format("Proposed as fixed by {} {}",
                                    shortName(catalog.timeline.at(*fix).name),
                                    catalog.timeline.at(*fix).subject));
    m_state->setText(qs(elided(joined(facts, "   ·   "), 400)));
}

void IncidentView::redraw()
{
    const std::shared_ptr<const ModelHistory> &history = m_history.shared();
    const Incident *incident = m_focus.incident();
    if (incident && history && history->agenda != m_agenda.shared())
        return; // the history for the new agenda is still loading
    m_plots->setHistory(incident ? history : nullptr, {});
    if (!m_plots->scene())
        return;
    const auto indexOf = [&](CommitId commit) {
        return static_cast<double>(history->catalog->timeline.indexOf(commit).value());
    };
    m_plots->showIndices(indexOf(incident->previousCommit) - commitsAround,
                         indexOf(incident->commit) + commitsAround);
    m_plots->setMarks(std::nullopt, m_context.selection.place().range);
}

std::vector<std::size_t> IncidentView::selectedFindings() const
{
    std::vector<std::size_t> findings;
    for (const std::size_t row : m_findings->selectedRows())
        findings.push_back(m_shown.at(row));
    return findings;
}

QString IncidentView::currentSuspect() const
{
    return m_suspects->current();
}

} // namespace benchtrail
