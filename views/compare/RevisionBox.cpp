#include "views/compare/RevisionBox.h"

#include "model/base/Text.h"
#include "model/results/Commit.h"
#include "views/widgets/Widgets.h"

#include <QCompleter>
#include <QMetaObject>
#include <QStringList>
#include <QStringListModel>

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace benchtrail {

namespace {

constexpr std::size_t mostEntries = 20'000;
constexpr const char *separator = "   ";

QString entryOf(const Commit &commit)
{
    std::vector<std::string> names = commit.tags;
    if (!commit.onMain())
        names.push_back(commit.pullRequest            ? fmt::format("PR {}", *commit.pullRequest)
                        : isMainBranch(commit.branch) ? "off the main line"
                                                      : commit.branch);
    return qs(printable(shortName(commit.name) + separator
                        + (names.empty() ? "" : "(" + joined(names, ", ") + ") ")
                        + elided(commit.subject, 70)));
}

} // namespace

RevisionBox::RevisionBox(const QString &accessibleName, const QString &placeholder)
    : m_completer(new QCompleter(QStringList(), this))
{
    setAccessibleName(accessibleName);
    setPlaceholderText(placeholder);
    setToolTip("A hash, tag or branch, or words of a subject. ↓ lists the measured commits.");
    setClearButtonEnabled(true);
    m_completer->setFilterMode(Qt::MatchContains);
    m_completer->setCaseSensitivity(Qt::CaseInsensitive);
    m_completer->setMaxVisibleItems(14);
    setCompleter(m_completer);
    connect(this, &QLineEdit::returnPressed, this, &RevisionBox::entered);
    connect(m_completer, qOverload<const QString &>(&QCompleter::activated), this,
            &RevisionBox::entered, Qt::QueuedConnection);
    connect(this, &RevisionBox::entered, this, [this] { setCursorPosition(0); });
}

void RevisionBox::offer(std::shared_ptr<const Catalog> catalog)
{
    m_catalog = std::move(catalog);
    m_isListed = false;
}

void RevisionBox::listEntries()
{
    if (std::exchange(m_isListed, true))
        return;
    QStringList entries;
    for (const std::span<const Commit> commits :
         {m_catalog->timeline.mainLine(), m_catalog->timeline.offMain()}) {
        for (auto commit = commits.rbegin();
             commit != commits.rend()
             && static_cast<std::size_t>(commit - commits.rbegin()) < mostEntries;
             ++commit)
            entries.append(entryOf(*commit));
    }
    for (const std::string &branch : m_catalog->branches)
        entries.append(qs(branch));
    static_cast<QStringListModel *>(m_completer->model())->setStringList(entries);
}

std::string RevisionBox::revision() const
{
    const std::string first = text().section(separator, 0, 0).trimmed().toStdString();
    const std::span<const Commit> commits = m_catalog->timeline.commits();
    const auto chosen = std::ranges::find_if(commits, [&](const Commit &commit) {
        return commit.name.starts_with(first) && entryOf(commit) == text();
    });
    return chosen == commits.end() ? first : chosen->name;
}

void RevisionBox::setRevision(const std::string &revision)
{
    const std::span<const Commit> commits = m_catalog->timeline.commits();
    const auto commit = std::ranges::find(commits, revision, &Commit::name);
    setText(commit == commits.end() ? qs(revision) : entryOf(*commit));
    setCursorPosition(0);
}

void RevisionBox::keyPressEvent(QKeyEvent *event)
{
    listEntries();
    if (event->key() != Qt::Key_Down)
        return QLineEdit::keyPressEvent(event);
    m_completer->setCompletionPrefix({});
    m_completer->complete();
}

void RevisionBox::focusInEvent(QFocusEvent *event)
{
    QLineEdit::focusInEvent(event);
    if (event->reason() == Qt::MouseFocusReason)
        QMetaObject::invokeMethod(this, &QLineEdit::selectAll, Qt::QueuedConnection);
}

} // namespace benchtrail
