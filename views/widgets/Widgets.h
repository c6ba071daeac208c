#pragma once

#include "model/results/DistinctNames.h"

#include <QComboBox>
#include <QKeySequence>
#include <QLabel>
#include <QLineEdit>
#include <QList>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QString>
#include <QStringList>

#include <functional>
#include <string_view>

class QAction;
class QMenu;
class QWidget;
class QFontMetrics;

namespace benchtrail {

/// Converts UTF-8 to a QString.
QString qs(std::string_view text);
/// Escapes imported text for rich text, where Qt would take a name's <angle brackets> for HTML.
QString escaped(std::string_view text);
/// Returns a tooltip that shows the text literally, not as HTML.
QString plainToolTip(std::string_view text);
/// Escapes text for a menu, a tab or a button, where an ampersand would mark a shortcut key.
QString menuText(std::string_view text);
/// Shortens a benchmark's name, starting at the offset `from`, to fit `width` pixels.
QString fittedName(const DistinctNames &names, std::string_view name, const QFontMetrics &metrics,
                   int width, std::size_t from = 0);

enum class Look { Normal, Dim, Heading, Title, Notice, Problem };

/// Creates a label that never interprets its text as HTML.
QLabel *makeLabel(Look look, const QString &text = {});
/// Creates a plain-text label that wraps, and has a name for screen readers.
QLabel *makeParagraph(Look look, const QString &accessibleName, const QString &text = {});
QPushButton *makeButton(const QString &text, std::function<void()> run);
QPushButton *makePrimaryButton(const QString &text, std::function<void()> run);
/// `fill` rebuilds the menu each time that it opens.
QPushButton *makeMenuButton(const QString &text, std::function<void(QMenu &)> fill);
QLineEdit *makeField(const QString &accessibleName, const QString &placeholder);
QComboBox *makeChooser(const QString &accessibleName, const QStringList &choices = {});
/// Replaces the chooser's entries with imported texts. Selects `wanted`, or else the first entry,
/// and returns the selected text.
std::string offerChoices(QComboBox *chooser, const std::vector<std::string> &choices,
                         const std::string &wanted);
std::string chosenIn(const QComboBox *chooser);
/// Creates a read-only view in a fixed-width font.
QPlainTextEdit *makeTextView(const QString &accessibleName, const QString &placeholder);

/// Adds an action to the widget. Its shortcuts work, and the menu bar lists it, while the widget's
/// screen is shown.
QAction *addCommand(QWidget *widget, const QString &text, const QList<QKeySequence> &keys,
                    std::function<void()> run);
/// Creates a button that triggers the action, and shows the shortcut as its tooltip.
QPushButton *makeButton(QAction *action);

/// Returns a function that calls `refresh` at once if the widget is visible, and otherwise when it
/// is next shown.
std::function<void()> whenVisible(QWidget *widget, std::function<void()> refresh);

} // namespace benchtrail
