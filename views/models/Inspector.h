#pragma once

#include "model/answers/ModelHistory.h"
#include "model/answers/Provenance.h"
#include "views/shell/Live.h"

#include <QTextBrowser>
#include <QUrl>
#include <QVariant>

namespace benchtrail {

struct Context;

/// The commit under the cursor: its values, their raw samples, and the runs that they came from.
class Inspector : public QTextBrowser
{
public:
    Inspector(Context &context, const Live<ModelHistory> &history,
              const Live<Provenance> &provenance);

protected:
    QVariant loadResource(int type, const QUrl &name) override;

private:
    void refresh();

    Context &m_context;
    const Live<ModelHistory> &m_history;
    const Live<Provenance> &m_provenance;
};

} // namespace benchtrail
