#include "views/shell/Navigation.h"

#include <QTimer>

namespace benchtrail {

Navigation::Navigation(Selection &selection) : m_selection(selection), m_settled(new QTimer(this))
{
    // One gesture changes several parts of the selection. The timer merges them into one step.
    m_settled->setSingleShot(true);
    connect(m_settled, &QTimer::timeout, this, &Navigation::record);
    for (const auto signal :
         {&Selection::screenChanged, &Selection::modelChanged, &Selection::cursorChanged,
          &Selection::rangeChanged, &Selection::queryChanged})
        connect(&selection, signal, m_settled, [this] { m_settled->start(0); });
}

void Navigation::record()
{
    const Place &place = m_selection.place();
    if (place.screen == Screen::Start || place.screen == Screen::Import)
        return;
    const auto isSameView = [&](const Place &other) {
        if (other.screen != place.screen)
            return false;
        if (place.screen == Screen::Compare)
            return other.comparison.head.empty() || other.comparison == place.comparison;
        if (place.screen == Screen::Sweeps)
            return other.sweep.family.empty() || other.sweep.family == place.sweep.family;
        return place.screen != Screen::Models
               || (other.benchmark == place.benchmark && other.machine == place.machine);
    };
    if (m_places.empty() || !isSameView(m_places[m_current])) {
        m_current = m_places.empty() ? 0 : m_current + 1;
        m_places.resize(m_current + 1);
    }
    m_places[m_current] = place;
}

void Navigation::step(int direction)
{
    record();
    if (direction < 0 ? m_current == 0 : m_current + 1 >= m_places.size())
        return;
    m_current = direction < 0 ? m_current - 1 : m_current + 1;
    m_selection.goTo(Place(m_places[m_current]));
}

void Navigation::clear()
{
    m_places.clear();
    m_current = 0;
}

} // namespace benchtrail
