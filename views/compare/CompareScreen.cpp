#include "views/compare/CompareScreen.h"

#include "model/Text.h"
#include "model/report/MarkdownReport.h"
#include "model/report/Numbers.h"
#include "model/report/Summary.h"
#include "views/TableModel.h"
#include "views/Theme.h"
#include "views/Widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QFontDatabase>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSplitter>
#include <QTreeView>
#include <QVBoxLayout>

namespace benchtrail {
namespace {

constexpr std::size_t commitsOffered = 300;

QComboBox *makeRevisionBox(const QString &name, const QString &placeholder)
{
    auto *box = new QComboBox;
    box->setAccessibleName(name);
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setCompleter(nullptr);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->lineEdit()->setPlaceholderText(placeholder);
    box->lineEdit()->setStyleSheet("border: none; padding: 0");
    return box;
}

QString entryOf(const Commit &commit)
{
    const std::string tags = commit.tags.empty() ? "" : "(" + joined(commit.tags, ", ") + ") ";
    return qs(shortName(commit.name) + "   " + (commit.onMain() ? tags : "(off the main line) ")
              + elided(commit.subject, 70))
        .trimmed();
}

/// The commit of the entry that was chosen, or else what was typed.
QString revisionIn(const QComboBox *box)
{
    const int index = box->findText(box->currentText());
    return index >= 0 ? box->itemData(index).toString() : box->currentText().trimmed();
}

std::vector<TableModel::Cell> cellsOf(const Row &row)
{
    QColor colour = theme().dimText;
    if (row.verdict <= Verdict::Regression)
        colour = theme().regression;
    else if (row.verdict == Verdict::Improvement)
        colour = theme().improvement;
    std::string verdict(nameOf(row.verdict));
    std::ranges::replace(verdict, '_', ' ');
    return {{verdict, colour},
            {row.wasCompared() ? formatChange(*row.base, *row.head, row.series.unit) : "", colour},
            {row.series.key.benchmark},
            {row.series.key.metric},
            {row.series.key.machine},
            {formatValues(row)},
            {formatBand(row), theme().dimText},
            {row.note, theme().dimText}};
}

} // namespace

CompareScreen::CompareScreen()
    : m_base(makeRevisionBox("Base", "Automatic: the head's baseline on the main line")),
      m_head(makeRevisionBox("Head", "A commit, tag or branch")),
      m_verdict(makeLabel(Look::Heading)), m_explanation(makeLabel(Look::Dim)),
      m_preview(new QPlainTextEdit), m_copy(new QPushButton("Copy")),
      m_save(new QPushButton("Save…"))
{
    auto *revisions = new QHBoxLayout;
    for (QComboBox *box : {m_base, m_head}) {
        revisions->addWidget(makeLabel(Look::Dim, box->accessibleName()));
        revisions->addWidget(box, 1);
        connect(box, &QComboBox::activated, this, &CompareScreen::requestComparison);
        connect(box->lineEdit(), &QLineEdit::returnPressed, this,
                &CompareScreen::requestComparison);
    }
    m_verdict->setAccessibleName("Verdict");
    m_explanation->setAccessibleName("Explanation");
    m_explanation->setWordWrap(true);
    QTreeView *table = makeTable("Rows");
    m_rows = new TableModel({{"Verdict"},
                             {"Change", Qt::AlignRight},
                             {"Model"},
                             {"Metric"},
                             {"Machine"},
                             {"Base → head", Qt::AlignRight},
                             {"Noise"},
                             {"Note"}},
                            table);

    QWidget *rows = makePanel();
    auto *rowsLayout = new QVBoxLayout(rows);
    rowsLayout->setContentsMargins(12, 10, 12, 0);
    rowsLayout->setSpacing(8);
    rowsLayout->addLayout(revisions);
    rowsLayout->addWidget(m_verdict);
    rowsLayout->addWidget(m_explanation);
    rowsLayout->addWidget(table, 1);

    auto *splitter = new QSplitter;
    splitter->setHandleWidth(1);
    splitter->addWidget(rows);
    splitter->addWidget(makeMarkdownPanel());
    splitter->setSizes({6400, 3600});
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(splitter);
    setFocusProxy(m_head);
    setMarkdown({});
}

QWidget *CompareScreen::makeMarkdownPanel()
{
    m_preview->setAccessibleName("Markdown");
    m_preview->setReadOnly(true);
    m_preview->setPlaceholderText(
        "The comment for a pull request appears here once there is a comparison.");
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(smallFont().pointSizeF());
    m_preview->setFont(font);
    m_copy->setAccessibleName("Copy Markdown");
    m_copy->setToolTip("Ctrl+Shift+C");
    m_save->setAccessibleName("Save Markdown");
    m_save->setToolTip("Ctrl+S");
    connect(m_copy, &QPushButton::clicked, this, [this] {
        QApplication::clipboard()->setText(m_markdown);
        emit copied();
    });
    connect(m_save, &QPushButton::clicked, this, &CompareScreen::chooseFileToSave);
    addCommand(this, "&Copy Markdown", {QKeySequence("Ctrl+Shift+C")}, [this] { m_copy->click(); });
    addCommand(this, "&Save Markdown…", {QKeySequence("Ctrl+S")}, [this] { m_save->click(); });

    auto *heading = new QHBoxLayout;
    heading->addWidget(makeLabel(Look::Heading, "Markdown"), 1);
    heading->addWidget(m_copy);
    heading->addWidget(m_save);
    QWidget *panel = makePanel();
    auto *layout = new QVBoxLayout(panel);
    layout->setContentsMargins(12, 10, 12, 0);
    layout->addLayout(heading);
    layout->addWidget(m_preview);
    return panel;
}

void CompareScreen::setTimeline(const Timeline &timeline)
{
    for (QComboBox *box : {m_base, m_head}) {
        const QString chosen = box->currentText();
        box->clear();
        for (const std::span<const Commit> commits : {timeline.mainLine(), timeline.offMain()}) {
            for (const Commit &commit : commits.last(std::min(commits.size(), commitsOffered)))
                box->insertItem(0, entryOf(commit), qs(commit.name));
        }
        box->setEditText(chosen);
    }
    m_base->insertItem(0, {}, QString());
    if (m_head->currentText().isEmpty() && !timeline.commits().empty())
        m_head->setEditText(entryOf(timeline.mainLine().empty() ? timeline.commits().back()
                                                                : timeline.mainLine().back()));
}

void CompareScreen::clearRevisions()
{
    m_base->clear();
    m_head->clear();
}

void CompareScreen::compareCommit(const Commit &commit)
{
    m_base->clearEditText();
    m_head->setEditText(m_head->findText(entryOf(commit)) >= 0 ? entryOf(commit) : qs(commit.name));
    requestComparison();
}

void CompareScreen::requestComparison()
{
    m_base->lineEdit()->setCursorPosition(0);
    m_head->lineEdit()->setCursorPosition(0);
    setMarkdown({}); // the last comparison must not be copied for the next
    if (revisionIn(m_head).isEmpty())
        showProblem("Choose a head, or type a commit, tag or branch and press Enter.");
    else
        emit comparisonRequested(revisionIn(m_base), revisionIn(m_head));
}

void CompareScreen::showReport(std::shared_ptr<const Report> report)
{
    const Comparison &comparison = report->comparisons.front();
    m_verdict->setText(qs(verdictLine(comparison)));
    m_explanation->setText(qs(baselineLine(comparison.baseline) + "\n" + coverageLine(comparison)));
    setMarkdown(qs(reportMarkdown(*report)));
    m_rows->setRows(comparison.rows.size(), [owner = std::move(report)](std::size_t row) {
        return cellsOf(owner->comparisons.front().rows[row]);
    });
}

void CompareScreen::showProblem(const QString &message)
{
    m_verdict->setText("Nothing was compared");
    m_explanation->setText(message);
    m_rows->setRows(0, {});
    setMarkdown({});
}

void CompareScreen::setMarkdown(const QString &markdown)
{
    m_markdown = markdown;
    m_preview->setPlainText(markdown);
    m_copy->setEnabled(!markdown.isEmpty());
    m_save->setEnabled(!markdown.isEmpty());
}

void CompareScreen::chooseFileToSave()
{
    auto *dialog = new QFileDialog(this, "Save Markdown", "benchmarks.md", "Markdown (*.md)");
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(
        dialog, &QFileDialog::fileSelected, this,
        [this, markdown = m_markdown](const QString &file) { emit saveRequested(file, markdown); });
    dialog->open();
}

} // namespace benchtrail
