#pragma once

#include "model/Finding.h"

#include <QColor>
#include <QFont>

namespace benchtrail {

enum class Scheme { Light, Dark };

/// Orange and teal stay apart for the colour-blind, and never stand without ▲ or ▼.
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
    QColor notice;
};

const Theme &theme();

/// What the desktop's own palette suggests. Ask before the first applyTheme().
Scheme systemScheme();

/// Call it before any widget is made.
void applyTheme(Scheme scheme);

QColor colourOf(const Finding &finding);
QColor translucent(QColor colour, int alpha);
QFont smallFont(QFont::Weight weight = QFont::Normal);

} // namespace benchtrail
