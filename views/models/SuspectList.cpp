#include "views/models/SuspectList.h"

#include "model/base/Text.h"
#include "model/base/Time.h"
#include "model/report/IncidentText.h"
#include "model/results/Addresses.h"
#include "model/results/Commit.h"
#include "model/results/Timeline.h"
#include "model/triage/Incident.h"
#include "views/shell/Context.h"
#include "views/table/TableModel.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QDesktopServices>
#include <QTreeView>

#include <fmt/format.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace benchtrail {
namespace {

/// Rows show the likely commit first, and then the other suspects from newest to oldest.
const Suspect &suspectInRow(const Incident &incident, std::size_t row)
{
    const std::size_t count = incident.suspects.size();
    return incident
        .suspects[incident.likelyCommit.empty() ? count - 1 - row : (count - row) % count];
}

} // namespace

SuspectList::SuspectList(Context &context, const Live<ProjectSettings> &settings,
                         const Live<Agenda> &agenda, const Live<Incident> &described)
    : m_context(context), m_settings(settings), m_agenda(agenda), m_described(described),
      m_evidence(makeParagraph(Look::Normal, "Evidence")), m_table(new Table(context, "Suspects"))
{
    m_evidence->setContentsMargins(12, 6, 12, 2);
    fill(this, makeColumn({m_evidence, m_table}, m_table));
    const auto request = whenVisible(this, [this] { refresh(); });
    connect(&described, &LiveSignal::changed, this, request);
    request();
    const auto suspectAt = [this](std::size_t row) -> const Suspect & {
        return suspectInRow(*m_described, row);
    };
    connect(m_table, &Table::currentRowChanged, this, [this, suspectAt](std::size_t row) {
        if (suspectAt(row).isMeasured)
            m_context.selection.selectCommit(suspectAt(row).commit.id);
        emit m_context.requests.showChanges(suspectAt(row).commit.name);
    });
    const auto openLink = [this, suspectAt] {
        const std::optional<std::size_t> row = m_table->currentRow();
        const std::string address =
            row ? commitAddress(m_settings->commitUrl, suspectAt(*row).commit.name) : "";
        if (!address.empty())
            QDesktopServices::openUrl(qs(address));
        else
            emit m_context.requests.announce(
                "There is no link. Set commit_url in benchtrail.toml.");
    };
    connect(m_table, &QTreeView::doubleClicked, this, openLink);
    addCommand(m_table, "Open the Commit's Web Page", {{"Ctrl+Return"}}, openLink)
        ->setShortcutContext(Qt::WidgetShortcut);
}

void SuspectList::refresh()
{
    const std::shared_ptr<const Incident> incident = m_described.shared();
    m_evidence->setVisible(incident != nullptr);
    if (!incident)
        return m_table->setRows({}, "Choose a finding, or an incident on the Overview, to see the "
                                    "commits that could have caused it.");
    std::vector<std::string> readings = {fmt::format(
        "{} in {}, on {}.", counted(incident->findings.size(), "finding"),
        elided(affectedModels(*incident, *m_agenda), 100), affectedMachines(*incident, *m_agenda))};
    readings.push_back(fmt::format("Cause: {}.", nameOf(incident->cause.value())));
    for (const Evidence &evidence : incident->evidence)
        readings.push_back(evidence.reading);
    if (incident->isDrift)
        readings.emplace_back("The change was gradual, so no single commit caused it.");
    if (incident->suspectCount > incident->suspects.size())
        readings.push_back(
            fmt::format("These are the newest of {}.", counted(incident->suspectCount, "commit")));
    if (m_context.catalog->timeline.order() != Order::Source)
        readings.emplace_back(
            "Without the source repository, the commits between two measured ones are unknown.");
    m_evidence->setText(qs(joined(readings, " ")).remove('`'));
    std::vector<Column> columns = {
        {"Suspect"},
        {"Subject", Qt::AlignLeft, 3},
        {"Author", Qt::AlignLeft, 1},
        {"Date"},
        {"Results", Qt::AlignLeft, 0, 0, "Whether any machine measured this commit."},
        {"Changes", Qt::AlignLeft, 3, 0, "The file that is likeliest to matter."}};
    if (!m_settings->commitUrl.empty())
        columns.push_back({"Link (double-click)", Qt::AlignLeft, 6});
    m_table->setColumns(std::move(columns));
    m_table->setRows(
        {incident->suspects.size(),
         [incident, url = m_settings->commitUrl](std::size_t row) -> std::vector<Cell> {
             const Suspect &suspect = suspectInRow(*incident, row);
             const Commit &commit = suspect.commit;
             const bool isLikely = commit.name == incident->likelyCommit;
             return {{shortName(commit.name), isLikely ? theme().regression : QColor()},
                     {(isLikely && incident->suspectCount > 1 ? "Likely: " : "") + commit.subject},
                     {commit.author},
                     {commit.bestTime() ? isoDate(*commit.bestTime()) : "", theme().dimText},
                     {suspect.isMeasured ? "measured" : "not measured", theme().dimText},
                     {filesOf(suspect), theme().dimText},
                     {commitAddress(url, commit.name), theme().accent}};
         }});
}

QString SuspectList::current() const
{
    return m_table->currentIndex().siblingAtColumn(0).data().toString();
}

} // namespace benchtrail
