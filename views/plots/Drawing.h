#pragma once

#include <QByteArray>
#include <QImage>
#include <QSize>
#include <QString>

#include <functional>

class QCPPainter;
class QPushButton;
class QWidget;

namespace benchtrail {

struct Context;

/// Something that can be painted into a picture of any format.
struct Drawing
{
    QSize size;
    std::function<void(QCPPainter &)> paint;
};

/// Renders the drawing at twice its size, so that it is sharp on high-resolution screens.
QImage renderDrawing(const Drawing &drawing);

/// Encodes the drawing as PNG, PDF or SVG according to the file's extension. Throws InputError for
/// any other extension.
QByteArray encodeDrawing(const Drawing &drawing, const QString &file);

/// Adds commands that copy and save a picture, and returns a menu button for them. `nameOf` returns
/// the suggested file name without its extension, or an empty string if there is no picture.
QPushButton *makeExportButton(Context &context, QWidget *widget,
                              const std::function<QString()> &nameOf,
                              const std::function<Drawing(int width)> &draw);

} // namespace benchtrail
