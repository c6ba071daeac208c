#include "views/Widgets.h"

#include <QAction>
#include <QHeaderView>
#include <QLabel>
#include <QTreeView>

namespace benchtrail {

QString qs(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

QString escaped(std::string_view text)
{
    return qs(text).toHtmlEscaped();
}

QString plainToolTip(std::string_view text)
{
    return text.empty() ? QString() : "<p style='white-space: pre-wrap'>" + escaped(text) + "</p>";
}

QLabel *makeLabel(Look look, const QString &text)
{
    auto *label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    if (look == Look::Heading) {
        QFont font = label->font();
        font.setPointSizeF(font.pointSizeF() * 1.2);
        font.setWeight(QFont::DemiBold);
        label->setFont(font);
    } else if (look != Look::Normal) {
        label->setProperty("look", look == Look::Dim ? "dim" : "notice");
    }
    return label;
}

QWidget *makePanel()
{
    auto *panel = new QWidget;
    panel->setObjectName("panel");
    return panel;
}

QTreeView *makeTable(const QString &accessibleName)
{
    auto *table = new QTreeView;
    table->setAccessibleName(accessibleName);
    table->setRootIsDecorated(false);
    table->setUniformRowHeights(true);
    table->setAllColumnsShowFocus(true);
    table->setTextElideMode(Qt::ElideMiddle);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->header()->setResizeContentsPrecision(100);
    return table;
}

QAction *addCommand(QWidget *widget, const QString &text, const QList<QKeySequence> &keys,
                    std::function<void()> run)
{
    auto *action = new QAction(text, widget);
    action->setShortcuts(keys);
    QObject::connect(action, &QAction::triggered, widget, std::move(run));
    widget->addAction(action);
    return action;
}

} // namespace benchtrail
