#pragma once

#include "model/answers/Families.h"
#include "model/verdicts/Across.h"
#include "views/shell/Live.h"

#include <QWidget>
#include <functional>

class QComboBox;

namespace benchtrail {

class Requests;

/// Chooses the sides of a comparison within one revision: two machines, or two values of a
/// parameter.
class AcrossBar : public QWidget
{
    Q_OBJECT

public:
    AcrossBar(Requests &requests, const Live<Families> &families);

    /// Returns nothing if the project has no machines or parameter values to choose between.
    std::optional<Across> across() const;
    void setAcross(const Across &across);

signals:
    void changed();

private:
    void offer();

    Requests &m_requests;
    const Live<Families> &m_families;
    QComboBox *m_key;
    QComboBox *m_base;
    QComboBox *m_head;
    Across m_across;
    std::function<void()> m_refresh;
};

} // namespace benchtrail
