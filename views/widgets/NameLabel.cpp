#include "views/widgets/NameLabel.h"

#include "model/base/Text.h"
#include "views/shell/Selection.h"
#include "views/widgets/Widgets.h"

#include <QPainter>
#include <QSizePolicy>

#include <memory>

namespace benchtrail {

NameLabel::NameLabel(const Selection &selection, const QString &accessibleName)
    : m_selection(selection)
{
    setAccessibleName(accessibleName);
    setTextFormat(Qt::PlainText);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setFont(std::unique_ptr<QLabel>(makeLabel(Look::Heading))->font());
}

void NameLabel::setName(const std::string &name)
{
    setText(qs(printable(name)));
    setToolTip(plainToolTip(name));
}

void NameLabel::paintEvent(QPaintEvent * /*event*/)
{
    QPainter(this).drawText(
        rect(), Qt::AlignVCenter,
        fittedName(m_selection.catalog().names, text().toStdString(), fontMetrics(), width()));
}

} // namespace benchtrail
