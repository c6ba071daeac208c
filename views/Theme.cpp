#include "views/Theme.h"

#include <QApplication>
#include <QPalette>

namespace benchtrail {
namespace {

constexpr Theme light = {{0xf3, 0xf4, 0xf6}, {0xff, 0xff, 0xff}, {0xdf, 0xe2, 0xe7},
                         {0x1c, 0x21, 0x28}, {0x62, 0x6b, 0x77}, {0x2f, 0x62, 0xb8},
                         {0xdd, 0xe8, 0xfa}, {0xc2, 0x45, 0x08}, {0x00, 0x7a, 0x6c},
                         {0xff, 0xf4, 0xd6}};
constexpr Theme dark = {{0x16, 0x19, 0x1e}, {0x1e, 0x22, 0x29}, {0x32, 0x38, 0x42},
                        {0xe3, 0xe6, 0xeb}, {0x98, 0xa1, 0xae}, {0x78, 0xa9, 0xf7},
                        {0x2a, 0x3b, 0x58}, {0xff, 0x94, 0x50}, {0x3f, 0xcf, 0xb8},
                        {0x3d, 0x35, 0x1c}};

const Theme *current = &light;

constexpr const char *styleSheet = R"css(
QTreeView, QPlainTextEdit, QTextBrowser, QScrollArea { border: none; }
QTreeView::item { padding: 3px 8px; border: none; }
QTreeView::item:selected, QTreeView::branch:selected { background: @selection; }
QHeaderView::section { background: @panel; color: @dim; border: none; border-bottom: 1px solid @rule; padding: 4px 11px; }
QSplitter::handle { background: @rule; }
QLineEdit { border: 1px solid @rule; border-radius: 4px; padding: 4px 6px; background: @panel; }
QLineEdit:focus { border-color: @accent; }
QTabBar::tab { color: @dim; padding: 7px 12px; border: none; border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: @text; border-bottom-color: @accent; }
QTabWidget::pane { border: none; border-top: 1px solid @rule; }
QToolTip { background: @panel; color: @text; border: 1px solid @rule; padding: 5px; }
QScrollBar { background: @panel; border: none; }
QScrollBar:vertical { width: 11px; }
QScrollBar:horizontal { height: 11px; }
QScrollBar::handle { background: @rule; border-radius: 3px; margin: 2px; min-height: 24px; min-width: 7px; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QStatusBar { border-top: 1px solid @rule; }
QStatusBar::item { border: none; }
#panel { background: @panel; }
#header { border-bottom: 1px solid @rule; }
[look="dim"] { color: @dim; }
[look="notice"] { background: @notice; padding: 3px 9px; border-radius: 4px; }
)css";

} // namespace

const Theme &theme()
{
    return *current;
}

Scheme systemScheme()
{
    const QPalette palette = QApplication::palette();
    return palette.window().color().lightness() < palette.windowText().color().lightness()
               ? Scheme::Dark
               : Scheme::Light;
}

void applyTheme(Scheme scheme)
{
    current = scheme == Scheme::Dark ? &dark : &light;
    const Theme &colours = theme();
    QApplication::setStyle("Fusion");
    QPalette palette(colours.window);
    palette.setColor(QPalette::Base, colours.panel);
    palette.setColor(QPalette::Button, colours.panel);
    palette.setColor(QPalette::Highlight, colours.selection);
    palette.setColor(QPalette::PlaceholderText, colours.dimText);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.dimText);
    }
    QApplication::setPalette(palette);

    QString sheet = styleSheet;
    for (const auto &[name, colour] :
         {std::pair("@panel", colours.panel), std::pair("@rule", colours.rule),
          std::pair("@text", colours.text), std::pair("@dim", colours.dimText),
          std::pair("@accent", colours.accent), std::pair("@selection", colours.selection),
          std::pair("@notice", colours.notice)})
        sheet.replace(name, colour.name());
    qApp->setStyleSheet(sheet);
}

QColor colourOf(const Finding &finding)
{
    return finding.direction == Direction::Regression ? theme().regression : theme().improvement;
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

} // namespace benchtrail
