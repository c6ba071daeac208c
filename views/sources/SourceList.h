#pragma once

#include "model/results/ResultSource.h"
#include "views/shell/Live.h"

#include <QWidget>

class QPlainTextEdit;

namespace benchtrail {

class Table;
struct Context;

/// Lists the sources of results, each with the time of its last sync and its warnings.
class SourceList : public QWidget
{
public:
    SourceList(Context &context, const Live<std::vector<SourceState>> &sources);

private:
    void refresh();
    void showWarnings();

    Context &m_context;
    const Live<std::vector<SourceState>> &m_sources;
    Table *m_table;
    QPlainTextEdit *m_warnings;
};

} // namespace benchtrail
