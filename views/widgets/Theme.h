#pragma once

#include "model/triage/Finding.h"

#include <QColor>
#include <QFont>

#include <array>

namespace benchtrail {

enum class Scheme { System, Light, Dark };

/// The window's colours. Regressions are orange and improvements teal, which colour-blind readers
/// can tell apart. Always pair them with ▲ or ▼.
struct Theme
{
    QColor window;
    QColor panel;
    QColor rule;
    QColor text;
    QColor dimText;
    QColor accent;
    QColor selection;
    QColor regression;
    QColor improvement;
    /// The background of banners. It is too close to `panel` to be a text colour.
    QColor notice;
    /// The colours of series that are plotted on top of another.
    std::array<QColor, 5> overlays;
};

/// Returns the current theme. The light and the dark theme are two distinct, constant objects.
const Theme &theme();
void applyTheme(Scheme scheme);

QColor colourOf(Direction direction);
QColor translucent(QColor colour, int alpha);
QFont smallFont(QFont::Weight weight = QFont::Normal);
QFont fixedFont();

/// Returns a colour for any index: first the theme's overlay colours, then well-separated hues.
QColor overlayColour(std::size_t index);

} // namespace benchtrail
