#include "views/models/Inspector.h"

#include "model/results/Commit.h"
#include "model/results/Series.h"
#include "views/models/CommitDetails.h"
#include "views/shell/Context.h"
#include "views/shell/Loaded.h"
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

Inspector::Inspector(Context &context) : m_context(context)
{
    setAccessibleName("Inspector");
    setPlaceholderText("Point at a plot to see a commit here.");
    setOpenExternalLinks(true);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    document()->setDocumentMargin(12);
    const auto request = whenVisible(this, [this] { refresh(); });
    connect(&context.selection, &Selection::cursorChanged, this, request);
    connect(&context.loaded, &Loaded::historyChanged, this, request);
    connect(&context.loaded, &Loaded::provenanceChanged, this, request);
}

void Inspector::refresh()
{
    const std::optional<CommitId> commit = m_context.selection.cursor();
    const Loaded &loaded = m_context.loaded;
    document()->clear(); // which also drops the pictures of the last commit
    if (commit && loaded.history && loaded.history->overview->timeline.indexOf(*commit))
        setHtml(commitDetails(*commit, *loaded.history,
                              loaded.provenance && loaded.provenance->commit == commit
                                  ? loaded.provenance.get()
                                  : nullptr));
}

QVariant Inspector::loadResource(int /*type*/, const QUrl &name)
{
    const SeriesId series{name.path().toLongLong()};
    const QSize size(std::clamp(width() - 44, 80, 320), 28);
    QImage image(size * devicePixelRatioF(), QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(devicePixelRatioF());
    image.fill(Qt::transparent);
    if (const auto &provenance = m_context.loaded.provenance;
        provenance && provenance->samples.contains(series)) {
        QPainter painter(&image);
        drawDistribution(painter, QRectF(QPointF(), size), provenance->samples.at(series).values);
    }
    return image;
}

} // namespace benchtrail
