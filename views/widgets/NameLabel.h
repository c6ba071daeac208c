#pragma once

#include <QLabel>
#include <QPaintEvent>
#include <QString>

#include <string>

namespace benchtrail {

class Selection;

/// A heading that shortens a benchmark's name to the available width.
class NameLabel : public QLabel
{
public:
    NameLabel(const Selection &selection, const QString &accessibleName);
    void setName(const std::string &name);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    const Selection &m_selection;
};

} // namespace benchtrail
