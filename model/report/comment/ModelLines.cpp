#include "model/report/comment/ModelLines.h"

#include "model/results/Model.h"

#include <algorithm>
#include <map>
#include <set>

namespace benchtrail {

Section sectionOf(const Row &row)
{
    if (row.verdict < Verdict::Missing)
        return Section::Moved;
    if (row.verdict == Verdict::Missing)
        return Section::Missing;
    switch (row.note) {
    case RowNote::AcceptedAsGolden:
        return Section::Accepted;
    case RowNote::WorthRerun:
        return Section::WorthRerun;
    case RowNote::TargetMovedAsFar:
    case RowNote::AcceptedOnTarget:
    case RowNote::AcceptedInTriage:
        return Section::MovedWithTarget;
    default:
        return row.verdict == Verdict::Inconclusive && row.wasJudged() ? Section::WithinBand
                                                                       : Section::Quiet;
    }
}

std::vector<ModelLine> linesOf(const Comparison &comparison)
{
    std::vector<Series> series;
    series.reserve(comparison.rows.size());
    for (const Row &row : comparison.rows)
        series.push_back(row.series);

    // Rows are sorted worst first, so within a section the first in memory is the worst.
    const auto rankOf = [](const Row *row) { return std::pair(sectionOf(*row), row); };
    std::vector<ModelLine> lines;
    std::map<std::pair<std::string, Section>, const Row *> worstOfModel;
    for (const Model &model : groupIntoModels(series)) {
        for (const ModelOnMachine &onMachine : model.machines) {
            ModelLine line{model.benchmark, onMachine.machine};
            for (const std::size_t index : onMachine.series)
                line.rows.push_back(&comparison.rows[index]);
            line.worst = std::ranges::min(line.rows, {}, rankOf);
            const Row *&worst =
                worstOfModel.try_emplace({line.benchmark, line.section()}, line.worst)
                    .first->second;
            worst = std::min(worst, line.worst);
            lines.push_back(std::move(line));
        }
    }
    std::ranges::stable_sort(lines, {}, [&](const ModelLine &line) {
        return rankOf(worstOfModel.at({line.benchmark, line.section()}));
    });
    return lines;
}

std::vector<std::string> modelsOf(std::span<const ModelLine> lines)
{
    std::vector<std::string> models;
    std::set<std::string_view> seen;
    for (const ModelLine &line : lines) {
        if (seen.insert(line.benchmark).second)
            models.push_back(line.benchmark);
    }
    return models;
}

std::vector<std::string> silentMachines(std::span<const ModelLine> lines)
{
    std::map<std::string, bool> isSilent;
    for (const ModelLine &line : lines) {
        for (const Row *row : line.rows) {
            bool &all = isSilent.try_emplace(row->series.key.machine, true).first->second;
            all = all && (row->note == RowNote::NotRun || row->note == RowNote::SkippedInBaseline)
                  && !row->head;
        }
    }
    std::vector<std::string> machines;
    for (const auto &[machine, all] : isSilent) {
        if (all)
            machines.push_back(machine);
    }
    // If every machine looks silent, the machine names of the two sides just differ, so report
    // none.
    return machines.size() == isSilent.size() ? std::vector<std::string>() : machines;
}

} // namespace benchtrail
