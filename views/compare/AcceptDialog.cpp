#include "views/compare/AcceptDialog.h"

#include "model/base/Text.h"
#include "model/results/Commit.h"
#include "views/shell/Requests.h"
#include "views/widgets/DiffView.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QWidget>

#include <fmt/format.h>

namespace benchtrail {

AcceptDialog::AcceptDialog(Requests &requests, QWidget *parent)
    : QDialog(parent), m_requests(requests), m_summary(makeParagraph(Look::Normal, "Acceptance")),
      m_reason(makeField("Reason", "Why the change is intended; it is kept beside each value")),
      m_diff(makeTextView("Diff", {})), m_write(makePrimaryButton("Write the goldens", [this] {
          emit m_requests.writeAcceptance();
          accept();
      }))
{
    setWindowTitle("Accept as golden");
    resize(900, 440);
    m_diff->setLineWrapMode(QPlainTextEdit::NoWrap);
    highlightDiff(m_diff);
    fill(this, makeColumn({m_summary, m_reason, m_diff,
                           makeRow({stretch, makeButton("Cancel", [this] { reject(); }), m_write})},
                          m_diff, 14, 10));
    m_write->setDefault(true);
    connect(m_reason, &QLineEdit::textEdited, this, &AcceptDialog::requestDiff);
}

void AcceptDialog::offer(GoldenOffer goldens)
{
    m_offer = std::move(goldens);
    m_reason->clear();
    showProblem("Working out the change…");
    requestDiff();
    open();
    m_reason->setFocus();
}

void AcceptDialog::requestDiff()
{
    m_write->setEnabled(false); // writing waits until the new diff is shown
    emit m_requests.previewAcceptance(m_offer, m_reason->text().trimmed().toStdString());
}

void AcceptDialog::showDiff(const QString &diff, std::size_t goldenCount)
{
    m_summary->setText(
        goldenCount == 0 ? "The goldens have these values already."
                         : qs(fmt::format("This writes {} from {}. Commit the files afterwards.",
                                          counted(goldenCount, "golden"),
                                          m_offer.revision.empty() ? "the incident's levels"
                                                                   : shortName(m_offer.revision))));
    m_diff->setPlainText(diff);
    m_write->setEnabled(goldenCount > 0);
}

void AcceptDialog::showProblem(const QString &message)
{
    m_summary->setText(message);
    m_diff->clear();
    m_write->setEnabled(false);
}

} // namespace benchtrail
