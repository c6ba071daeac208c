#include "views/overview/ModelTable.h"

#include "model/answers/ModelHistory.h"
#include "model/answers/Summaries.h"
#include "model/answers/Trends.h"
#include "model/base/Time.h"
#include "model/results/Commit.h"
#include "model/results/Model.h"
#include "model/results/Numbers.h"
#include "model/results/Series.h"
#include "model/triage/Finding.h"
#include "views/overview/Strips.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/table/Cells.h"
#include "views/table/TableModel.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QPainter>
#include <QRectF>
#include <QString>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace benchtrail {

namespace {

constexpr std::array<const char *, 3> titles = {"Latency", "Dispatches", "Size"};
constexpr const char *changeHelp = "From the level before the first step or drift in the range to "
                                   "the level after the last. Noise is not counted.";

} // namespace

struct ModelTable::Contents
{
    struct Line
    {
        ModelChoice choice;
        /// The model's main series, its dispatches and its size; each may be null. The main series
        /// is the latency, or else the first metric that has a better direction.
        std::array<const Series *, titles.size()> series{};
        double badness = 0;
    };

    std::shared_ptr<const Catalog> catalog;
    std::shared_ptr<const Agenda> agenda;
    /// Null until the trends have been loaded.
    std::shared_ptr<const Trends> trends;
    std::unordered_map<SeriesId, NetChange> changes;
    std::vector<Line> lines;
    std::array<bool, titles.size()> isUsed{};

    void add(const ModelChoice &choice)
    {
        Line &line = lines.emplace_back(Line{choice});
        for (const std::size_t index : machineOf(line).series) {
            const Series &series = catalog->series[index];
            const std::size_t slot = series.key.metric == metrics::dispatches ? 1
                                     : series.key.metric == metrics::size     ? 2
                                                                              : 0;
            const Series *&taken = line.series.at(slot);
            if (!taken
                || (taken->better == Better::None && series.better != Better::None
                    && taken->key.metric != metrics::latency))
                taken = &series;
            isUsed.at(slot) = true;
            if (const auto change = changes.find(series.id);
                change != changes.end() && change->second.direction == Direction::Regression)
                line.badness =
                    std::max(line.badness, magnitude(change->second.before, change->second.after));
        }
    }

    const std::string &nameOf(const Line &line) const
    {
        return catalog->models[line.choice.model].benchmark;
    }
    const ModelOnMachine &machineOf(const Line &line) const
    {
        return catalog->models[line.choice.model].machines[line.choice.machine];
    }
    static const Series &mainOf(const Line &line)
    {
        return **std::ranges::find_if(line.series, std::identity());
    }

    std::span<const float> columnsOf(const Series &series) const
    {
        return trends && trends->columns.contains(series.id) ? trends->columns.at(series.id)
                                                             : std::span<const float>();
    }

    const Commit &commitAt(double fraction) const
    {
        return catalog->timeline.commits()[trends->lastIndexOf(
            static_cast<std::size_t>(fraction * static_cast<double>(trends->columnCount)))];
    }

    Cell changeOf(const Series &series) const
    {
        const auto change = changes.find(series.id);
        if (change == changes.end())
            return {"–", theme().dimText, 0};
        return changeCell(change->second.before, change->second.after, series.unit,
                          colourOf(change->second.direction));
    }

    Cell drawingOf(const Series &series, Style style) const
    {
        const std::span<const float> columns = columnsOf(series);
        if (columns.empty())
            return {};
        const auto explain = [this, &series, columns](double fraction) {
            const float value =
                columns[static_cast<std::size_t>(fraction * static_cast<double>(columns.size()))];
            const Commit &commit = commitAt(fraction);
            return fmt::format(
                "{} {}\n{}: {}", shortName(commit.name),
                commit.bestTime() ? isoDate(*commit.bestTime()) : "", series.key.metric,
                std::isnan(value) ? "no value"
                                  : formatValue(value, series.unit) + "  "
                                        + formatChange(startingLevel(columns), value, series.unit));
        };
        if (style == Style::Figures)
            return {.draw =
                        [columns](QPainter &painter, const QRectF &area) {
                            drawSparkline(painter, area, columns, theme().accent);
                        },
                    .explain = explain};
        return {.draw =
                    [this, &series, columns](QPainter &painter, const QRectF &area) {
                        drawHeat(painter, area, columns, series, marksOf(series));
                    },
                .explain = explain};
    }

    std::vector<std::pair<std::size_t, bool>> marksOf(const Series &series) const
    {
        std::vector<std::pair<std::size_t, bool>> marks;
        for (const Finding &finding : agenda->findings) {
            if (finding.series != series.id || finding.type == FindingType::Golden)
                continue;
            if (const std::size_t index = catalog->timeline.indexOf(finding.commit).value();
                index >= trends->begin && index < trends->end)
                marks.emplace_back(trends->columnOf(index), finding.after > finding.before);
        }
        return marks;
    }

    std::vector<Cell> cellsOf(const Line &line, Style style) const
    {
        std::vector<Cell> cells = {nameCell(nameOf(line)),
                                   {machineOf(line).machine, theme().dimText}};
        if (style == Style::HeatMap) {
            cells.insert(cells.end(), {drawingOf(mainOf(line), style), changeOf(mainOf(line))});
            return cells;
        }
        for (std::size_t slot = 0; slot < titles.size(); ++slot) {
            const Series *series = line.series.at(slot);
            if (series)
                cells.insert(cells.end(),
                             {drawingOf(*series, style),
                              {series->latestValue ? formatValue(*series->latestValue, series->unit)
                                                   : "no value",
                               {},
                               series->latestValue},
                              changeOf(*series)});
            else if (isUsed.at(slot))
                cells.resize(cells.size() + 3);
        }
        return cells;
    }

    std::vector<Column> columns(Style style, std::size_t begin) const
    {
        std::vector<Column> all = {{"Model", Qt::AlignLeft, 2}, {"Machine", Qt::AlignLeft, 1}};
        if (style == Style::HeatMap) {
            const std::span<const Commit> line = catalog->timeline.mainLine();
            const auto label = [](const Commit &commit) {
                return commit.bestTime() ? isoDate(*commit.bestTime()) : shortName(commit.name);
            };
            const std::string span =
                line.empty() ? ""
                             : fmt::format("{} → {}:  ", label(line[begin]), label(line.back()));
            all.insert(all.end(), {{qs(span
                                       + "orange is worse than at the start, teal better, fully so "
                                         "at 20%; blank was not run"),
                                    Qt::AlignLeft, 3, 560},
                                   {"Change", Qt::AlignRight, 0, 0, changeHelp}});
            return all;
        }
        const bool isAllLatency = std::ranges::all_of(lines, [](const Line &line) {
            return !line.series[0] || line.series[0]->key.metric == metrics::latency;
        });
        for (std::size_t slot = 0; slot < titles.size(); ++slot) {
            const QString title = slot == 0 && !isAllLatency ? "Main metric" : titles.at(slot);
            if (isUsed.at(slot))
                all.insert(all.end(),
                           {{title, Qt::AlignLeft, slot == 0 ? 2 : 1, slot == 0 ? 150 : 80},
                            {"Latest", Qt::AlignRight},
                            {"Change", Qt::AlignRight, 0, 0, changeHelp}});
        }
        return all;
    }
};

ModelTable::ModelTable(Context &context, const Live<ProjectSettings> &settings,
                       const Live<Agenda> &agenda, const Live<Trends> &trends, Style style)
    : Table(context, style == Style::Figures ? "Model figures" : "Heat map"), m_context(context),
      m_settings(settings), m_agenda(agenda), m_trends(trends), m_style(style)
{
    const auto request = whenVisible(this, [this] { refresh(); });
    connect(&context.selection, &Selection::scopeChanged, this, request);
    connect(&agenda, &LiveSignal::changed, this, request);
    connect(&trends, &LiveSignal::changed, this, request);
    connect(this, &Table::chosen, this, &ModelTable::open);
}

void ModelTable::refresh()
{
    const Selection &selection = m_context.selection;
    const auto contents = std::make_shared<Contents>(
        Contents{m_context.catalog.shared(), m_agenda.shared(), m_trends.shared(),
                 netChanges(m_agenda->findings, *m_context.catalog, m_settings->rules,
                            selection.scopeBegin())});
    if (contents->trends && contents->trends->end > selection.catalog().timeline.mainLine().size())
        contents->trends.reset();
    for (const ModelChoice &choice : selection.modelsInScope())
        contents->add(choice);
    std::ranges::stable_sort(contents->lines, std::greater(), &Contents::Line::badness);
    m_contents = contents;
    setColumns(contents->columns(m_style, selection.scopeBegin()));
    setRows({contents->lines.size(),
             [contents, style = m_style](std::size_t row) {
                 return contents->cellsOf(contents->lines[row], style);
             },
             [contents](std::size_t row) {
                 return contents->nameOf(contents->lines[row])
                        + contents->machineOf(contents->lines[row]).machine;
             }},
            "No model has all the words of the filter on this machine. Try fewer.");
}

void ModelTable::open(std::size_t row, std::optional<double> fraction)
{
    const Contents::Line &line = m_contents->lines.at(row);
    Selection &selection = m_context.selection;
    selection.selectRange(std::nullopt);
    selection.selectModel(m_contents->nameOf(line), m_contents->machineOf(line).machine);
    if (fraction && m_contents->trends && m_contents->trends->columnCount > 0)
        selection.selectCommit(m_contents->commitAt(*fraction).id);
    selection.show(Screen::Models);
}

} // namespace benchtrail
