#include "views/plots/Tickers.h"

#include "model/base/Text.h"
#include "model/base/Time.h"
#include "model/results/Commit.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QChar>
#include <QFontMetrics>
#include <QList>
#include <QLocale>
#include <QVector>

#include <qcustomplot.h>

#include <cmath>
#include <string>

namespace benchtrail {

namespace {

int labelsThatFit(const QCustomPlot *plot)
{
    return std::max(
        1, static_cast<int>(plot->viewport().width()
                            / (QFontMetrics(smallFont()).horizontalAdvance("0000-00-00") * 1.7))
               - 1);
}

/// Puts ticks on whole commit indices, and labels each with the commit's name and date.
class CommitTicker : public QCPAxisTicker
{
public:
    CommitTicker(const CommitAxis &axis, const QCustomPlot *plot) : m_axis(axis), m_plot(plot) {}

protected:
    double getTickStep(const QCPRange &range) override
    {
        return std::ceil(range.size() / labelsThatFit(m_plot));
    }
    int getSubTickCount(double /*step*/) override { return 0; }

    QString getTickLabel(double tick, const QLocale & /*locale*/, QChar /*format*/,
                         int /*precision*/) override
    {
        if (tick < 0 || tick >= static_cast<double>(m_axis.count()))
            return {};
        const Commit &commit = m_axis.timeline().commits()[static_cast<std::size_t>(tick)];
        const std::string date = commit.bestTime() ? isoDate(*commit.bestTime()) : "";
        const bool isNamedByDate = !date.empty() && commit.name.starts_with(date + "T");
        return qs((isNamedByDate ? commit.name.substr(date.size() + 1, 8)
                                 : elided(shortName(commit.name), 14))
                  + "\n" + date);
    }

private:
    const CommitAxis &m_axis;
    const QCustomPlot *m_plot;
};

class DateTicker : public QCPAxisTickerDateTime
{
public:
    DateTicker(const CommitAxis &axis, const QCustomPlot *plot) : m_axis(axis), m_plot(plot)
    {
        setDateTimeSpec(Qt::UTC);
    }

protected:
    double getTickStep(const QCPRange &range) override
    {
        setTickCount(std::max(3, labelsThatFit(m_plot)));
        const double step = QCPAxisTickerDateTime::getTickStep(range);
        setDateTimeFormat(step < 86400 ? "hh:mm\nyyyy-MM-dd" : "yyyy-MM-dd");
        return step;
    }

    QString getTickLabel(double tick, const QLocale &locale, QChar format, int precision) override
    {
        // Commits off the main line are drawn after its end whatever their dates, so a date label
        // there would be wrong.
        if (m_axis.indexAt(tick) > static_cast<double>(m_axis.timeline().mainLine().size()) - 0.5)
            return {};
        return QCPAxisTickerDateTime::getTickLabel(tick, locale, format, precision);
    }

private:
    const CommitAxis &m_axis;
    const QCustomPlot *m_plot;
};

class ValueTicker : public QCPAxisTicker
{
public:
    ValueTicker(bool isWhole, bool isLogarithmic, QString suffix)
        : m_isWhole(isWhole), m_isLogarithmic(isLogarithmic), m_suffix(std::move(suffix))
    {
    }

protected:
    double getTickStep(const QCPRange &range) override
    {
        // Choose the widest round step that still gives the wanted number of ticks.
        const double decade = std::pow(10, std::floor(std::log10(range.size())));
        for (const double share : {5.0, 2.0, 1.0, 0.5, 0.25, 0.2, 0.1}) {
            const double step = m_isWhole ? std::ceil(share * decade) : share * decade;
            if (std::floor(range.upper / step) - std::ceil(range.lower / step) + 1 >= tickCount())
                return step;
        }
        return m_isWhole ? 1 : decade / 10;
    }

    int getSubTickCount(double /*step*/) override { return 0; }

    QVector<double> createTickVector(double step, const QCPRange &range) override
    {
        const double decades = m_isLogarithmic ? std::log10(range.upper / range.lower) : 0;
        if (decades < 0.8)
            return QCPAxisTicker::createTickVector(step, range);
        QVector<double> ticks;
        const int stride = 1 + static_cast<int>(decades / 5);
        for (int power = static_cast<int>(std::floor(std::log10(range.lower)));
             power <= std::log10(range.upper); power += stride) {
            for (const double digit : decades < 2 ? QList{1.0, 2.0, 5.0} : QList{1.0})
                ticks.append(digit * std::pow(10, power));
        }
        return ticks;
    }

    QString getTickLabel(double tick, const QLocale & /*locale*/, QChar /*format*/,
                         int /*precision*/) override
    {
        return QLocale(QLocale::English).toString(tick, 'g', 7) + m_suffix;
    }

private:
    bool m_isWhole;
    bool m_isLogarithmic;
    QString m_suffix;
};

} // namespace

QSharedPointer<QCPAxisTicker> makeCommitTicker(const CommitAxis &axis, const QCustomPlot *plot)
{
    if (axis.kind() == AxisKind::Dates)
        return QSharedPointer<DateTicker>::create(axis, plot);
    return QSharedPointer<CommitTicker>::create(axis, plot);
}

QSharedPointer<QCPAxisTicker> makeValueTicker(int tickCount, bool isWhole, bool isLogarithmic,
                                              const QString &suffix)
{
    const auto ticker = QSharedPointer<ValueTicker>::create(isWhole, isLogarithmic, suffix);
    ticker->setTickCount(tickCount);
    return ticker;
}

void styleAxis(QCPAxis *axis, bool hasGrid)
{
    axis->setLayer("axes");
    axis->setBasePen(hasGrid ? QPen(Qt::NoPen) : QPen(theme().rule));
    axis->setTickPen(QPen(theme().rule));
    axis->setTickLength(0, hasGrid ? 0 : 4);
    axis->setSubTicks(false);
    axis->setNumberFormat("g"); // otherwise an "e" in a hash is typeset as a power of ten
    axis->setTickLabelColor(theme().dimText);
    axis->setTickLabelFont(smallFont());
    axis->grid()->setLayer("grid");
    axis->grid()->setVisible(hasGrid);
    axis->grid()->setPen(QPen(translucent(theme().rule, 150), 0));
    axis->grid()->setZeroLinePen(Qt::NoPen);
}

} // namespace benchtrail
