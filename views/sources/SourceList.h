#pragma once

#include <QWidget>

class QPlainTextEdit;

namespace benchtrail {

class Table;
struct Context;

/// The sources, when each was last read, and its warnings.
class SourceList : public QWidget
{
public:
    explicit SourceList(Context &context);

private:
    void refresh();
    void showWarnings();

    Context &m_context;
    Table *m_table;
    QPlainTextEdit *m_warnings;
};

} // namespace benchtrail
