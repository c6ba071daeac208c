#pragma once

#include "views/shell/Selection.h"

#include <QObject>

#include <vector>

class QTimer;

namespace benchtrail {

/// The history behind Back and Forward: the screens, models, comparisons and sweeps shown so far.
class Navigation : public QObject
{
public:
    explicit Navigation(Selection &selection);

    void step(int direction);
    void clear();

private:
    void record();

    Selection &m_selection;
    std::vector<Place> m_places;
    std::size_t m_current = 0;
    QTimer *m_settled;
};

} // namespace benchtrail
