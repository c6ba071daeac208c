// The job_summary.json of IREE's sharktank_models suite: rows of model, submodel, current, golden.

#include "importers/Format.h"
#include "importers/formats/IreeRuns.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace benchtrail {
namespace {

struct Section
{
    const char *key;
    const char *metric;
    const char *unit;
    /// Empty for times, whose tolerance is in the suite's config and not in the summary.
    std::optional<double> tolerance;
};

constexpr std::array<Section, 3> sections = {
    {{"time_summary", metrics::latency, "ms"},
     {"dispatch_summary", metrics::dispatches, units::count, 0},
     {"size_summary", metrics::size, units::bytes, 0}}};

bool recognises(const ResultFile &file)
{
    const std::optional<Json> root = file.json();
    return root && std::ranges::any_of(sections, [&](const Section &section) {
               return root->find(section.key).has_value();
           });
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
    IreeRuns runs;
    for (const Section &section : sections) {
        const std::optional<Json> rows = file.requireJson().find(section.key);
        if (!rows)
            continue;
        for (const Json row : rows->items()) {
            const std::vector<Json> cells = row.toVector();
            if (cells.size() != 4)
                row.fail(fmt::format(
                    "a row of \"{}\" must hold model, submodel, current and golden", section.key));
            runs.add(fmt::format("{}/{}", trimmed(cells[0].text()), trimmed(cells[1].text())),
                     section.metric, section.unit, cells[2].number(), numberInCell(cells[3]),
                     section.tolerance);
        }
    }
    return runs.take(ireeSuites::sharktank);
}

} // namespace

extern const Format ireeSharktankFormat = {"iree-sharktank", recognises, read};

} // namespace benchtrail
