#pragma once

#include "views/table/Table.h"

#include <QWidget>

class QLabel;

namespace benchtrail {

struct Context;

/// The selected incident: the reading of its evidence, and the commits that could have caused it.
class SuspectList : public QWidget
{
public:
    explicit SuspectList(Context &context);

    /// The short name of the current row's commit, or empty.
    QString current() const;

private:
    void refresh();

    Context &m_context;
    QLabel *m_evidence;
    Table *m_table;
};

} // namespace benchtrail
