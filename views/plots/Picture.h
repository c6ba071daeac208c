#pragma once

#include "model/answers/ModelHistory.h"
#include "views/plots/CommitAxis.h"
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

/// The plots of one model in a picture.
struct Figure
{
    std::shared_ptr<const ModelHistory> history;
    PlotOptions options;
    /// Nothing for the whole history.
    std::optional<Span> view;
    std::optional<CommitRange> range;
};

/// One below another, at twice the given width in pixels.
QImage renderFigures(std::span<const Figure> figures, int width);
/// PNG, PDF or SVG, as the file's name ends. Throws InputError for another ending.
QByteArray encodeFigures(std::span<const Figure> figures, int width, const QString &file);

/// Adds the commands that copy and save what the canvas shows, and gives a button for them.
QPushButton *makeExportButton(Context &context, PlotCanvas *canvas);

} // namespace benchtrail
