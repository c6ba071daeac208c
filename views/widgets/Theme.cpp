#include "views/widgets/Theme.h"

#include <QApplication>
#include <QPalette>
#include <QString>
#include <QStyle>
#include <cmath>

namespace benchtrail {

namespace {

const Theme light = {0xf3f4f6,
                     0xffffff,
                     0xdfe2e7,
                     0x1c2128,
                     0x626b77,
                     0x2f62b8,
                     0xdde8fa,
                     0xc24508,
                     0x007a6c,
                     0xfff4d6,
                     {0xaa3377, 0x997700, 0x555555, 0x3399cc, 0x6644bb}};
const Theme dark = {0x16191e,
                    0x1e2229,
                    0x353c47,
                    0xe3e6eb,
                    0x98a1ae,
                    0x78a9f7,
                    0x2a3b58,
                    0xff9450,
                    0x3fcfb8,
                    0x3d351c,
                    {0xee88bb, 0xddcc66, 0xbbbbbb, 0x77ddee, 0xb399ff}};
const Theme *current = &light;

constexpr const char *styleSheet = R"css(
QTreeView, QPlainTextEdit, QTextBrowser, QScrollArea { border: none; }
QTreeView { padding-left: 4px; background: @panel; }
QTreeView::branch:selected { background: @selection; }
QHeaderView { background: @panel; }
QHeaderView::section { background: @panel; color: @dim; border: none;
    border-bottom: 1px solid @rule; padding: 4px 8px; }
QSplitter::handle { background: @rule; }
QLineEdit, QComboBox, QPushButton { border: 1px solid @rule; border-radius: 4px;
    padding: 4px 8px; background: @panel; }
QPushButton { padding: 4px 12px; }
QLineEdit:focus, QComboBox:focus, QPushButton:focus { border-color: @accent; }
QPushButton:hover, QComboBox:!editable:hover { background: @selection; }
QPushButton[look="primary"]:enabled { background: @accent; border-color: @accent; color: @panel; }
QPushButton[look="primary"]:focus { border-color: @text; }
QPushButton[look="title"] { border-color: transparent; background: none; font-weight: 600; }
QPushButton::menu-indicator { width: 0; }
QComboBox::drop-down { border: none; width: 14px; }
QComboBox QAbstractItemView { border: 1px solid @rule; selection-background-color: @selection; }
QCheckBox::indicator { width: 12px; height: 12px; border: 1px solid @dim; border-radius: 3px; }
QCheckBox::indicator:checked { background: @accent; border-color: @accent; }
QTabBar::tab { color: @dim; padding: 7px 11px; border: none; border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: @text; border-bottom-color: @accent; }
QTabBar::tab:disabled { color: @rule; }
QTabWidget::pane { border: none; border-top: 1px solid @rule; }
QMenuBar { background: @window; }
QMenuBar::item:selected, QMenu::item:selected { background: @selection; }
QMenu { background: @panel; border: 1px solid @rule; padding: 3px; }
QToolTip { background: @panel; color: @text; border: 1px solid @rule; padding: 5px; }
QProgressBar { border: none; background: @rule; max-height: 5px; }
QProgressBar::chunk { background: @accent; }
QScrollBar { background: @panel; border: none; }
QScrollBar:vertical { width: 11px; }
QScrollBar:horizontal { height: 11px; }
QScrollBar::handle { background: @rule; border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 24px; }
QScrollBar::handle:horizontal { min-width: 24px; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QStatusBar { border-top: 1px solid @rule; }
QStatusBar::item { border: none; }
QStatusBar QPushButton { padding: 0 10px; }
#panel { background: @panel; }
#header { border-bottom: 1px solid @rule; }
#footer { background: @window; border-top: 1px solid @rule; }
#notice { background: @notice; }
QLabel[look="dim"] { color: @dim; }
QLabel[look="problem"] { color: @regression; }
QLabel[look="notice"] { background: @notice; padding: 1px 8px; border-radius: 4px; }
)css";

/// Qt 6.4 does not report the desktop's colour scheme, so this judges by the palette at start-up.
bool isDesktopDark()
{
    static const bool isDark = QApplication::palette().window().color().lightness()
                               < QApplication::palette().windowText().color().lightness();
    return isDark;
}

} // namespace

const Theme &theme()
{
    return *current;
}

void applyTheme(Scheme scheme)
{
    const bool followsDarkDesktop = isDesktopDark() && scheme == Scheme::System;
    current = scheme == Scheme::Dark || followsDarkDesktop ? &dark : &light;
    const Theme &colours = theme();
    if (qApp->styleSheet().isEmpty())
        QApplication::setStyle("Fusion");
    QPalette palette(colours.window);
    palette.setColor(QPalette::Base, colours.panel);
    palette.setColor(QPalette::Button, colours.panel);
    palette.setColor(QPalette::Highlight, colours.selection);
    palette.setColor(QPalette::Link, colours.accent);
    palette.setColor(QPalette::PlaceholderText, colours.dimText);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, translucent(colours.dimText, 150));
    }
    QApplication::setPalette(palette);

    QString sheet = styleSheet;
    for (const auto &[name, colour] :
         {std::pair("@window", colours.window), std::pair("@panel", colours.panel),
          std::pair("@rule", colours.rule), std::pair("@text", colours.text),
          std::pair("@dim", colours.dimText), std::pair("@accent", colours.accent),
          std::pair("@selection", colours.selection), std::pair("@notice", colours.notice),
          std::pair("@regression", colours.regression)})
        sheet.replace(name, colour.name());
    qApp->setStyleSheet(sheet);
}

QColor colourOf(Direction direction)
{
    return direction == Direction::Regression ? theme().regression : theme().improvement;
}

QColor translucent(QColor colour, int alpha)
{
    colour.setAlpha(alpha);
    return colour;
}

QFont smallFont(QFont::Weight weight)
{
    QFont font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() * 0.92);
    font.setWeight(weight);
    return font;
}

QFont fixedFont()
{
    QFont font("monospace");
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(smallFont().pointSizeF());
    return font;
}

QColor overlayColour(std::size_t index)
{
    if (index < theme().overlays.size())
        return theme().overlays.at(index);
    constexpr double goldenTurn = 0.381966;
    const bool isDark = theme().panel.lightness() < 128;
    return QColor::fromHslF(
        static_cast<float>(std::fmod(0.08 + goldenTurn * static_cast<double>(index), 1)), 0.75F,
        (isDark ? 0.58F : 0.3F) + (index % 2 == 0 ? 0.14F : 0));
}

} // namespace benchtrail
