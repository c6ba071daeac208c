#include "views/commits/ChangesPane.h"

#include "model/base/Text.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/table/Cells.h"
#include "views/table/Table.h"
#include "views/widgets/DiffView.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QSplitter>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace benchtrail {

namespace {

std::string headingOf(const CommitChanges &changes)
{
    const Commit &commit = changes.commit;
    const std::optional<PullRequest> &request = changes.pullRequest;
    std::vector<std::string> facts = {fmt::format(
        "{}  {}{}", shortName(commit.name), request ? fmt::format("PR {}: ", request->number) : "",
        elided(request && !request->title.empty() ? request->title : commit.subject, 140))};
    if (!commit.tags.empty())
        facts.push_back(joined(commit.tags, ", "));
    for (const Event &event : changes.events)
        facts.push_back(fmt::format("{} {} → {}", event.tag, elided(shortName(event.before), 40),
                                    elided(shortName(event.after), 40)));
    if (changes.fileCount > changes.patches.size())
        facts.push_back(
            fmt::format("{} of {}", changes.patches.size(), counted(changes.fileCount, "file")));
    return printable(joined(facts, "   ·   "));
}

} // namespace

ChangesPane::ChangesPane(Context &context, const Live<Agenda> &agenda,
                         const Live<Incident> &described, const Live<CommitChanges> &changes)
    : m_context(context), m_agenda(agenda), m_changes(changes),
      m_heading(makeParagraph(Look::Normal, "Changed by")),
      m_files(new Table(context, "Changed files",
                        {{"File", Qt::AlignLeft, 1}, {"Lines", Qt::AlignRight}})),
      m_diff(makeTextView("Patch", {})), m_findings(new Table(context, "Moved there",
                                                              {{"Moved here", Qt::AlignRight},
                                                               {"Model", Qt::AlignLeft, 1},
                                                               {"Metric", Qt::AlignLeft, 1},
                                                               {"Machine", Qt::AlignLeft, 3}}))
{
    m_heading->setContentsMargins(12, 6, 12, 4);
    m_diff->setLineWrapMode(QPlainTextEdit::NoWrap);
    highlightDiff(m_diff);
    QSplitter *panes =
        makeSplitter("changes", Qt::Horizontal, {m_files, m_diff, m_findings}, {2300, 3700, 4000});
    fill(this, makeColumn({m_heading, panes}, panes));
    setFocusProxy(m_files);

    const auto request = whenVisible(this, [this] { refresh(); });
    const auto show = [this, request](const std::string &commit) {
        m_commit = commit;
        request();
    };
    connect(&context.requests, &Requests::showChanges, this, show);
    connect(&context.selection, &Selection::cursorChanged, this, [this, show] {
        if (const std::optional<CommitId> commit = m_context.selection.place().commit;
            commit && std::exchange(m_selected, commit) != commit)
            show(m_context.catalog->timeline.at(*commit).name);
    });
    connect(&described, &LiveSignal::changed, this, [&described, show] {
        if (described.shared() && !described->suspects.empty())
            show(described->likelyCommit.empty() ? described->suspects.back().commit.name
                                                 : described->likelyCommit);
    });
    connect(&changes, &LiveSignal::changed, this, [this, request] {
        if (m_context.catalog->models.empty())
            m_commit.clear();
        request();
    });
    connect(m_files, &Table::currentRowChanged, this,
            [this](std::size_t row) { m_diff->setPlainText(qs(m_shown->patches.at(row).text)); });
    connect(m_findings, &Table::chosen, this, [this](std::size_t row) {
        m_context.selection.selectModelOf(m_moved.at(row).series);
        m_context.selection.show(Screen::Models);
    });
    request();
}

void ChangesPane::refresh()
{
    const bool isLoaded = m_changes.shared() && m_changes->commit.name == m_commit;
    if (!isLoaded && !m_commit.empty())
        emit m_context.requests.loadChanges(m_commit);
    if (isLoaded && m_shown == m_changes.shared())
        return;
    m_shown = isLoaded ? m_changes.shared() : nullptr;
    m_heading->setText(isLoaded           ? qs(headingOf(*m_shown))
                       : m_commit.empty() ? "Click a commit in a plot, or choose a suspect."
                                          : qs(shortName(m_commit)));
    m_diff->clear();
    m_diff->setPlaceholderText(isLoaded ? qs(m_shown->whyNoPatches) : QString());
    m_files->setRows({isLoaded ? m_shown->patches.size() : 0,
                      [shown = m_shown](std::size_t row) -> std::vector<Cell> {
                          const Patch &patch = shown->patches[row];
                          return {nameCell(patch.file.path),
                                  {fmt::format("+{} −{}", patch.added, patch.removed),
                                   theme().dimText,
                                   static_cast<double>(patch.added + patch.removed)}};
                      }},
                     isLoaded ? "No files to show." : "");
    if (isLoaded && !m_shown->patches.empty())
        m_files->setCurrentRow(0);
    showFindings(isLoaded ? &m_shown->commit : nullptr);
}

void ChangesPane::showFindings(const Commit *commit)
{
    const Timeline &timeline = m_context.catalog->timeline;
    m_moved.clear();
    std::ranges::copy_if(
        m_agenda->findings, std::back_inserter(m_moved), [&](const Finding &finding) {
            return commit && finding.type == FindingType::Step
                   && timeline.at(finding.previousCommit).position < commit->position
                   && commit->position <= timeline.at(finding.commit).position;
        });
    m_findings->setRows({m_moved.size(),
                         [moved = m_moved](std::size_t row) -> std::vector<Cell> {
                             const Finding &finding = moved[row];
                             return {changeCell(finding.before, finding.after, finding.unit,
                                                colourOf(finding.direction)),
                                     nameCell(finding.key.benchmark),
                                     {finding.key.metric},
                                     {finding.key.machine}};
                         }},
                        commit ? "No series has a step here." : "");
}

} // namespace benchtrail
