#include "views/plots/Drawing.h"

#include "model/base/Error.h"
#include "views/shell/Context.h"
#include "views/widgets/FileDialogs.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QApplication>
#include <QBuffer>
#include <QClipboard>
#include <QFileInfo>
#include <QMenu>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <qcustomplot.h>

#include <algorithm>

namespace benchtrail {

namespace {

constexpr int dotsPerInch = 96;

void paintOn(QPaintDevice &device, const Drawing &drawing, bool isVector, double scale = 1)
{
    QCPPainter painter(&device);
    painter.setMode(QCPPainter::pmVectorized, isVector);
    painter.setMode(QCPPainter::pmNonCosmetic);
    painter.scale(scale, scale);
    painter.fillRect(QRect(QPoint(), drawing.size), theme().panel);
    drawing.paint(painter);
}

} // namespace

QImage renderDrawing(const Drawing &drawing)
{
    QImage image(drawing.size * 2, QImage::Format_RGB32);
    paintOn(image, drawing, false, 2);
    return image;
}

QByteArray encodeDrawing(const Drawing &drawing, const QString &file)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    const QString ending = QFileInfo(file).suffix().toLower();
    if (ending == "png") {
        if (!renderDrawing(drawing).save(&buffer, "PNG"))
            throw MachineError(file.toStdString() + ": there is not enough memory to draw it.");
    } else if (ending == "pdf") {
        QPdfWriter writer(&buffer);
        writer.setResolution(dotsPerInch);
        writer.setPageLayout({QPageSize(QSizeF(drawing.size) / dotsPerInch, QPageSize::Inch, {},
                                        QPageSize::ExactMatch),
                              QPageLayout::Portrait,
                              {}});
        paintOn(writer, drawing, true);
    } else if (ending == "svg") {
        QSvgGenerator generator;
        generator.setOutputDevice(&buffer);
        generator.setResolution(dotsPerInch);
        generator.setSize(drawing.size);
        generator.setViewBox(QRect(QPoint(), drawing.size));
        generator.setTitle("benchtrail");
        generator.setDescription({});
        paintOn(generator, drawing, true);
    } else {
        throw InputError(file.toStdString() + ": the name must end in .png, .pdf or .svg.");
    }
    return buffer.data();
}

QPushButton *makeExportButton(Context &context, QWidget *widget,
                              const std::function<QString()> &nameOf,
                              const std::function<Drawing(int width)> &draw)
{
    const auto drawing = [widget, draw] { return draw(std::max(widget->width(), 900)); };
    QAction *copy =
        addCommand(widget, "Copy &Picture", {{"Ctrl+Shift+C"}}, [&context, nameOf, drawing] {
            if (nameOf().isEmpty())
                return;
            QApplication::clipboard()->setImage(renderDrawing(drawing()));
            emit context.requests.announce("Copied the picture.");
        });
    QAction *save = addCommand(
        widget, "&Save as PNG, PDF or SVG…", {{"Ctrl+S"}}, [&context, widget, nameOf, drawing] {
            if (nameOf().isEmpty())
                return;
            chooseFileToSave(widget, nameOf() + ".png", "PNG, PDF or SVG (*.png *.pdf *.svg)",
                             [&context, shown = drawing()](const QString &file) {
                                 try {
                                     emit context.requests.save(file, encodeDrawing(shown, file));
                                 } catch (const Error &fault) {
                                     emit context.requests.announce(fault.what());
                                 }
                             });
        });
    return makeMenuButton("Export", [copy, save](QMenu &menu) { menu.addActions({copy, save}); });
}

} // namespace benchtrail
