#include "views/collect/ReadingTable.h"

#include "model/report/CollectionReport.h"
#include "views/table/Cells.h"
#include "views/widgets/Distribution.h"
#include "views/widgets/Theme.h"

#include <QTimer>
#include <fmt/format.h>

namespace benchtrail {

namespace {

std::string nameOf(const Reading &reading)
{
    return fmt::format("{}\n{}\n{}\n{}", reading.key.benchmark, reading.key.metric,
                       reading.key.machine, reading.revision);
}

std::vector<Cell> cellsOf(const std::vector<std::shared_ptr<const Reading>> &readings,
                          std::size_t row)
{
    const std::shared_ptr<const Reading> &reading = readings[row];
    std::vector<double> peers; // the same series at other revisions
    for (const std::shared_ptr<const Reading> &other : readings) {
        if (other != reading && other->key == reading->key)
            peers.insert(peers.end(), other->samples.values.begin(), other->samples.values.end());
    }
    const QColor colour = reading->samples.status == Status::Failed ? theme().regression : QColor();
    const auto draw = [reading, peers](QPainter &painter, const QRectF &area) {
        if (reading->samples.values.size() > 1)
            drawDistribution(painter, area.adjusted(4, 2, -4, -2), reading->samples.values, peers);
    };
    const std::string place = reading->revision.empty()
                                  ? reading->key.machine.substr(reading->key.machine.rfind('/') + 1)
                                  : reading->revision;
    return {{reading->key.benchmark},
            {reading->key.metric},
            {.text = place,
             .colour = theme().dimText,
             .explain = [reading](double) { return reading->key.machine; }},
            {formatReading(*reading), colour},
            {formatSpread(*reading)},
            countCell(reading->samples.values.size()),
            {.draw = draw},
            {reading->note, colour}};
}

} // namespace

ReadingTable::ReadingTable(Context &context)
    : Table(context, "Readings",
            {{"Benchmark", Qt::AlignLeft, 1},
             {"Metric"},
             {"On", Qt::AlignLeft, 1},
             {"Median", Qt::AlignRight},
             {"Spread", Qt::AlignRight},
             {"Count", Qt::AlignRight},
             {"Samples", Qt::AlignLeft, 0, 110},
             {"Note", Qt::AlignLeft, 6}}),
      m_delay(new QTimer(this))
{
    m_delay->setSingleShot(true);
    connect(m_delay, &QTimer::timeout, this, &ReadingTable::refresh);
    refresh();
}

void ReadingTable::put(const Reading &reading)
{
    const std::size_t row =
        m_rowByName.try_emplace(nameOf(reading), m_readings.size()).first->second;
    m_readings.resize(m_rowByName.size());
    m_readings[row] = std::make_shared<const Reading>(reading);
    m_delay->start(0);
}

void ReadingTable::clear()
{
    m_readings.clear();
    m_rowByName.clear();
    refresh();
}

void ReadingTable::refresh()
{
    const bool hasGrown = static_cast<std::size_t>(model()->rowCount()) < m_readings.size();
    setRows(
        {m_readings.size(),
         [readings = m_readings](std::size_t row) { return cellsOf(readings, row); },
         [readings = m_readings](std::size_t row) { return nameOf(*readings[row]); }},
        "Choose a suite, read its commands, and press Run. Samples appear here as they are taken.");
    if (hasGrown && !currentRow())
        scrollToBottom();
}

} // namespace benchtrail
