#pragma once

#include <QTextBrowser>
#include <QUrl>
#include <QVariant>

namespace benchtrail {

struct Context;

/// The commit under the cursor: its values, their raw samples, and the runs that they came from.
class Inspector : public QTextBrowser
{
public:
    explicit Inspector(Context &context);

protected:
    QVariant loadResource(int type, const QUrl &name) override;

private:
    void refresh();

    Context &m_context;
};

} // namespace benchtrail
