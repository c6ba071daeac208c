#include "views/plots/Picture.h"

#include "model/base/Error.h"
#include "model/base/Text.h"
#include "model/results/Timeline.h"
#include "views/plots/PlotCanvas.h"
#include "views/shell/Context.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QAction>
#include <QApplication>
#include <QBuffer>
#include <QFileInfo>
#include <QFont>
#include <QIODevice>
#include <QMenu>
#include <QPageLayout>
#include <QPageSize>
#include <QPaintDevice>
#include <QPainter>
#include <QPdfWriter>
#include <QPoint>
#include <QPushButton>
#include <QRect>
#include <QSize>
#include <QSizeF>
#include <QSvgGenerator>

#include <qcustomplot.h>

#include <string>
#include <vector>

namespace benchtrail {

namespace {

constexpr int headingHeight = 34;
constexpr int dotsPerInch = 96;

class Sheet
{
public:
    Sheet(std::span<const Figure> figures, int width) : m_figures(figures), m_width(width)
    {
        for (const Figure &figure : figures) {
            PlotCanvas &canvas = *m_canvases.emplace_back(std::make_unique<PlotCanvas>());
            canvas.setHistory(figure.history, figure.options);
            if (figure.view)
                canvas.setView(*figure.view);
            canvas.setMarks(std::nullopt, figure.range);
            m_height += headingHeight + heightOf(canvas);
        }
    }

    QSize size() const { return {m_width, m_height}; }

    void paint(QPaintDevice &device, bool isVector, double scale = 1) const
    {
        QCPPainter painter(&device);
        painter.setMode(QCPPainter::pmVectorized, isVector);
        painter.setMode(QCPPainter::pmNonCosmetic);
        painter.scale(scale, scale);
        painter.fillRect(QRect(QPoint(), size()), theme().panel);
        for (std::size_t i = 0; i < m_figures.size(); ++i) {
            paintHeading(painter, *m_figures[i].history);
            painter.translate(0, headingHeight);
            m_canvases[i]->paintTo(painter, {m_width, heightOf(*m_canvases[i])});
            painter.translate(0, heightOf(*m_canvases[i]));
        }
    }

private:
    static int heightOf(const PlotCanvas &canvas)
    {
        return 170 + 125 * static_cast<int>(canvas.plotCount());
    }

    void paintHeading(QPainter &painter, const ModelHistory &history) const
    {
        QRect row(14, 8, m_width - 28, headingHeight - 8);
        const std::string caveat = history.settings->isSynthetic        ? "Synthetic data"
                                   : history.catalog->uncheckedRuns > 0 ? "VALIDATION SKIPPED"
                                   : history.catalog->timeline.order() != Order::Source
                                       ? "Order unverified"
                                       : "";
        const QString facts =
            qs(history.machine + (caveat.empty() || history.machine.empty() ? "" : " · ") + caveat);
        painter.setFont(smallFont());
        painter.setPen(theme().dimText);
        painter.drawText(row, Qt::AlignRight | Qt::AlignVCenter, facts);
        row.setRight(row.right() - painter.fontMetrics().horizontalAdvance(facts) - 20);
        QFont font = QApplication::font();
        font.setWeight(QFont::DemiBold);
        painter.setFont(font);
        painter.setPen(theme().text);
        painter.drawText(row, Qt::AlignVCenter,
                         fittedName(history.catalog->names, printable(history.benchmark),
                                    painter.fontMetrics(), row.width()));
    }

    std::span<const Figure> m_figures;
    std::vector<std::unique_ptr<PlotCanvas>> m_canvases;
    int m_width;
    int m_height = 0;
};

} // namespace

QImage renderFigures(std::span<const Figure> figures, int width)
{
    const Sheet sheet(figures, width);
    QImage image(sheet.size() * 2, QImage::Format_RGB32);
    sheet.paint(image, false, 2);
    return image;
}

QByteArray encodeFigures(std::span<const Figure> figures, int width, const QString &file)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    const QString ending = QFileInfo(file).suffix().toLower();
    if (ending == "png") {
        if (!renderFigures(figures, width).save(&buffer, "PNG"))
            throw MachineError(file.toStdString() + ": there is not enough memory to draw it.");
    } else if (ending == "pdf") {
        const Sheet sheet(figures, width);
        QPdfWriter writer(&buffer);
        writer.setResolution(dotsPerInch);
        writer.setPageLayout({QPageSize(QSizeF(sheet.size()) / dotsPerInch, QPageSize::Inch, {},
                                        QPageSize::ExactMatch),
                              QPageLayout::Portrait,
                              {}});
        sheet.paint(writer, true);
    } else if (ending == "svg") {
        const Sheet sheet(figures, width);
        QSvgGenerator generator;
        generator.setOutputDevice(&buffer);
        generator.setResolution(dotsPerInch);
        generator.setSize(sheet.size());
        generator.setViewBox(QRect(QPoint(), sheet.size()));
        generator.setTitle("benchtrail");
        generator.setDescription({});
        sheet.paint(generator, true);
    } else {
        throw InputError(file.toStdString() + ": the name must end in .png, .pdf or .svg.");
    }
    return buffer.data();
}

QPushButton *makeExportButton(Context &context, PlotCanvas *canvas)
{
    const auto figures = [canvas] {
        return std::vector<Figure>{{canvas->scene()->history, canvas->scene()->options,
                                    canvas->view(), canvas->scene()->range}};
    };
    const auto width = [canvas] { return std::max(canvas->width(), 900); };
    QAction *copy =
        addCommand(canvas, "Copy &Picture", {{"Ctrl+Shift+C"}}, [&context, canvas, figures, width] {
            if (!canvas->scene())
                return;
            QApplication::clipboard()->setImage(renderFigures(figures(), width()));
            emit context.requests.announce("Copied the picture.");
        });
    QAction *save = addCommand(
        canvas, "&Save as PNG, PDF or SVG…", {{"Ctrl+S"}}, [&context, canvas, figures, width] {
            if (!canvas->scene())
                return;
            chooseFileToSave(canvas, qs(canvas->scene()->history->benchmark) + ".png",
                             "PNG, PDF or SVG (*.png *.pdf *.svg)",
                             [&context, shown = figures(), width](const QString &file) {
                                 try {
                                     emit context.requests.save(
                                         file, encodeFigures(shown, width(), file));
                                 } catch (const Error &fault) {
                                     emit context.requests.announce(fault.what());
                                 }
                             });
        });
    return makeMenuButton("Export", [copy, save](QMenu &menu) { menu.addActions({copy, save}); });
}

} // namespace benchtrail
