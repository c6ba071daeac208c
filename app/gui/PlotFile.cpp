#include "app/gui/PlotFile.h"

#include "app/workflows/triage/Browse.h"
#include "app/workflows/triage/Histories.h"
#include "model/answers/ModelHistory.h"
#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/results/Model.h"
#include "model/results/SpellingHint.h"
#include "model/results/Timeline.h"
#include "model/store/Store.h"
#include "views/plots/CommitAxis.h"
#include "views/plots/Picture.h"
#include "views/sweeps/SweepPlot.h"
#include "views/widgets/Widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

namespace benchtrail {

namespace {

constexpr std::size_t mostModels = 24;

/// Returns the model's machines that match the glob, starting with the one that has most points.
std::vector<ModelChoice> choicesOf(const Catalog &catalog, std::size_t model,
                                   const std::string &machines)
{
    const std::vector<ModelOnMachine> &all = catalog.models[model].machines;
    std::vector<ModelChoice> choices;
    for (std::size_t machine = 0; machine < all.size(); ++machine) {
        if (matchesGlob(machines, all[machine].machine))
            choices.push_back({model, machine});
    }
    std::ranges::stable_sort(choices, std::greater(), [&](const ModelChoice &choice) {
        return catalog.series[all[choice.machine].series.front()].pointCount;
    });
    return choices;
}

} // namespace

void writePlots(const Project &project, const PlotRequest &request, Progress &progress)
{
    if (request.width < 400 || request.width > 6000)
        throw InputError("--width must be from 400 to 6000.");
    Store store = openResults(project, progress);
    Overview loaded = loadOverview(store, project);
    const auto settings = std::make_shared<const ProjectSettings>(std::move(loaded.settings));
    const auto catalog = std::make_shared<const Catalog>(std::move(loaded.catalog));
    const auto agenda = std::make_shared<const Agenda>(std::move(loaded.agenda));
    const Timeline &timeline = catalog->timeline;
    std::vector<Figure> figures;
    for (std::size_t model = 0; model < catalog->models.size(); ++model) {
        const std::vector<ModelChoice> choices =
            matchesGlob(request.glob, catalog->models[model].benchmark)
                ? choicesOf(*catalog, model, request.machines)
                : std::vector<ModelChoice>();
        if (choices.empty())
            continue;
        if (figures.size() == mostModels)
            throw InputError(fmt::format(
                "More than {} models match {}. Narrow it; `benchtrail series` lists them.",
                mostModels, request.glob));
        Figure &figure =
            figures.emplace_back(Figure{std::make_shared<ModelHistory>(loadModelHistory(
                                            store, settings, catalog, agenda, choices)),
                                        request.options});
        figure.options.showsOffMain = figure.history->series.front().trend.empty();
        if (request.days && !figure.options.showsOffMain) {
            const CommitAxis axis(timeline, request.options.axis, false);
            const std::size_t begin = timeline.startOfLastDays(*request.days);
            figure.view = {axis.keyAt(static_cast<double>(begin) - 0.5), axis.whole().high};
            figure.options.reference = timeline.commits()[begin].id;
        }
    }
    if (figures.empty())
        throw InputError(fmt::format(
            "No benchmark matches {} on the machines {}.{} `benchtrail series` lists them all.",
            request.glob, request.machines,
            spellingHint(catalog->series, request.glob, request.machines)));
    writeFile(
        request.file,
        encodeDrawing(drawingOf(figures, request.width), qs(request.file.string())).toStdString());
}

void writeSweep(const Project &project, const SweepRequest &sweep, const PlotRequest &request,
                Progress &progress)
{
    Warnings ignored; // `benchtrail sweep` has already printed them
    const std::vector<SweepPanel> panels = sweepRevisions(project, sweep, ignored, progress);
    if (panels.size() > mostModels)
        throw InputError(
            fmt::format("{} would need more than {} plots. Narrow it to fewer families.",
                        sweep.glob, mostModels));
    writeFile(request.file,
              encodeDrawing(drawingOf(panels, request.width, project.config.isSynthetic),
                            qs(request.file.string()))
                  .toStdString());
}

} // namespace benchtrail
