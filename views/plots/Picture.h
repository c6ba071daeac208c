#pragma once

#include "model/answers/ModelHistory.h"
#include "views/plots/CommitAxis.h"
#include "views/plots/Drawing.h"
#include "views/plots/Scene.h"
#include "views/shell/Selection.h"

#include <QByteArray>
#include <QImage>
#include <QString>

#include <memory>
#include <optional>
#include <span>

class QPushButton;

namespace benchtrail {

class PlotCanvas;
struct Context;

/// The plots of one model in an exported picture.
struct Figure
{
    std::shared_ptr<const ModelHistory> history;
    PlotOptions options;
    /// The range of keys to show. The default is the whole history.
    std::optional<Span> view;
    std::optional<CommitRange> range;
};

/// Returns a drawing of the figures, one below another.
Drawing drawingOf(std::span<const Figure> figures, int width);

/// Adds commands that copy and save the canvas as a picture, and returns a menu button for them.
QPushButton *makeExportButton(Context &context, PlotCanvas *canvas);

} // namespace benchtrail
