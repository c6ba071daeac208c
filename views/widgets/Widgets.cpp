#include "views/widgets/Widgets.h"

#include "model/base/Text.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Theme.h"

#include <QAction>
#include <QComboBox>
#include <QEvent>
#include <QFont>
#include <QFontMetrics>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QObject>
#include <QPaintEvent>
#include <QPainter>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QWidget>

#include <utility>

namespace benchtrail {

namespace {

/// A combo box that paints its own arrow, since styling the frame removes the native one.
class Chooser : public QComboBox
{
protected:
    void paintEvent(QPaintEvent *event) override
    {
        QComboBox::paintEvent(event);
        QPainter painter(this);
        painter.setPen(theme().dimText);
        painter.drawText(rect().adjusted(0, 0, -7, 0), Qt::AlignRight | Qt::AlignVCenter, "▾");
    }
};

class Refresher : public QObject
{
public:
    Refresher(QWidget *widget, std::function<void()> refresh)
        : QObject(widget), m_widget(widget), m_refresh(std::move(refresh))
    {
        widget->installEventFilter(this);
    }

    void request()
    {
        m_isDue = !m_widget->isVisible();
        if (!m_isDue)
            m_refresh();
    }

protected:
    bool eventFilter(QObject * /*watched*/, QEvent *event) override
    {
        if (event->type() == QEvent::Show && std::exchange(m_isDue, false))
            m_refresh();
        return false;
    }

private:
    QWidget *m_widget;
    std::function<void()> m_refresh;
    bool m_isDue = false;
};

} // namespace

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

QString menuText(std::string_view text)
{
    return qs(printable(text)).replace('&', "&&");
}

QString fittedName(const DistinctNames &names, std::string_view name, const QFontMetrics &metrics,
                   int width, std::size_t from)
{
    QString text = qs(name.substr(from));
    for (int needed = 0; text.size() > 3 && (needed = metrics.horizontalAdvance(text)) > width;) {
        const qsizetype room = std::min(text.size() * std::max(width, 0) / needed, text.size() - 2);
        text = qs(names.shortened(name, static_cast<std::size_t>(room), from));
    }
    return text;
}

QLabel *makeLabel(Look look, const QString &text)
{
    auto *label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    if (look == Look::Heading || look == Look::Title) {
        QFont font = label->font();
        font.setPointSizeF(font.pointSizeF() * (look == Look::Title ? 1.9 : 1.15));
        font.setWeight(QFont::DemiBold);
        label->setFont(font);
    } else if (look != Look::Normal) {
        label->setProperty("look", look == Look::Dim      ? "dim"
                                   : look == Look::Notice ? "notice"
                                                          : "problem");
    }
    return label;
}

QLabel *makeParagraph(Look look, const QString &accessibleName, const QString &text)
{
    QLabel *label = makeLabel(look, text);
    label->setAccessibleName(accessibleName);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long word must not widen the window.
    label->setMinimumWidth(40);
    return label;
}

QPushButton *makeButton(const QString &text, std::function<void()> run)
{
    auto *button = new QPushButton(text);
    button->setAccessibleName(QString(text).remove("…").remove(" ▾"));
    button->setAutoDefault(true);
    if (run)
        QObject::connect(button, &QPushButton::clicked, button, std::move(run));
    return button;
}

QPushButton *makePrimaryButton(const QString &text, std::function<void()> run)
{
    QPushButton *button = makeButton(text, std::move(run));
    button->setProperty("look", "primary");
    return button;
}

QPushButton *makeButton(QAction *action)
{
    QPushButton *button = makeButton(action->text().remove('&'), [action] { action->trigger(); });
    button->setToolTip(action->shortcut().toString(QKeySequence::NativeText));
    return button;
}

QPushButton *makeMenuButton(const QString &text, std::function<void(QMenu &)> fill)
{
    QPushButton *button = makeButton(text + " ▾", {});
    auto *menu = new QMenu(button);
    button->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill = std::move(fill)] {
        menu->clear();
        fill(*menu);
    });
    return button;
}

QLineEdit *makeField(const QString &accessibleName, const QString &placeholder)
{
    auto *field = new QLineEdit;
    field->setAccessibleName(accessibleName);
    field->setPlaceholderText(placeholder);
    return field;
}

QComboBox *makeChooser(const QString &accessibleName, const QStringList &choices)
{
    auto *chooser = new Chooser;
    chooser->setAccessibleName(accessibleName);
    chooser->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    chooser->addItems(choices);
    return chooser;
}

QPlainTextEdit *makeTextView(const QString &accessibleName, const QString &placeholder)
{
    auto *view = new QPlainTextEdit;
    view->setAccessibleName(accessibleName);
    view->setPlaceholderText(placeholder);
    view->setReadOnly(true);
    view->setFont(fixedFont());
    view->document()->setDocumentMargin(10);
    return view;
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

std::function<void()> whenVisible(QWidget *widget, std::function<void()> refresh)
{
    return [refresher = new Refresher(widget, std::move(refresh))] { refresher->request(); };
}

std::string offerChoices(QComboBox *chooser, const std::vector<std::string> &choices,
                         const std::string &wanted)
{
    chooser->clear();
    for (const std::string &choice : choices)
        chooser->addItem(qs(printable(elided(choice, 28))), qs(choice));
    chooser->setCurrentIndex(std::max(0, chooser->findData(qs(wanted))));
    chooser->setEnabled(choices.size() > 1);
    return chosenIn(chooser);
}

std::string chosenIn(const QComboBox *chooser)
{
    return chooser->currentData().toString().toStdString();
}

} // namespace benchtrail
