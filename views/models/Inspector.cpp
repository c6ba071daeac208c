#include "views/models/Inspector.h"

#include "model/results/Commit.h"
#include "model/results/Series.h"
#include "views/models/CommitDetails.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/widgets/Distribution.h"
#include "views/widgets/Widgets.h"

#include <QImage>
#include <QPainter>
#include <QPointF>
#include <QRectF>
#include <QSize>
#include <QTextOption>

#include <algorithm>
#include <optional>

namespace benchtrail {

Inspector::Inspector(Context &context, const Live<ModelHistory> &history,
                     const Live<Provenance> &provenance)
    : m_context(context), m_history(history), m_provenance(provenance)
{
    setAccessibleName("Inspector");
    setPlaceholderText("Point at a plot to see a commit here.");
    setOpenExternalLinks(true);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    document()->setDocumentMargin(12);
    const auto request = whenVisible(this, [this] { refresh(); });
    connect(&context.selection, &Selection::cursorChanged, this, request);
    connect(&history, &LiveSignal::changed, this, request);
    connect(&provenance, &LiveSignal::changed, this, request);
}

void Inspector::refresh()
{
    const std::optional<CommitId> commit = m_context.selection.cursor();
    document()->clear(); // also drops the previous commit's cached images
    if (commit && m_history.shared() && m_history->catalog->timeline.indexOf(*commit))
        setHtml(commitDetails(
            *commit, *m_history,
            m_provenance.shared() && m_provenance->commit == commit ? &*m_provenance : nullptr));
}

QVariant Inspector::loadResource(int /*type*/, const QUrl &name)
{
    const SeriesId series{name.path().toLongLong()};
    const QSize size(std::clamp(width() - 44, 80, 320), 28);
    QImage image(size * devicePixelRatioF(), QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(devicePixelRatioF());
    image.fill(Qt::transparent);
    if (const auto &provenance = m_provenance.shared();
        provenance && provenance->samples.contains(series)) {
        QPainter painter(&image);
        drawDistribution(painter, QRectF(QPointF(), size), provenance->samples.at(series).values);
    }
    return image;
}

} // namespace benchtrail
