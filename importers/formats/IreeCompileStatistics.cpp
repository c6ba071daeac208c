// What iree-compile writes with --iree-scheduling-dump-statistics-format=json or csv. It names no
// model.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "importers/kernels/IreeStatistics.h"

#include <algorithm>
#include <array>

namespace benchtrail {
namespace {

bool recognises(const ResultFile &file)
{
    return (file.json() && file.json()->has("stream-aggregate", JsonType::Object))
           || isIreeStatistics(file);
}

void add(ResultList &results, const std::string &metric, double value)
{
    const Unit unit{metric.ends_with("_size") ? units::bytes : units::count};
    results.add("", metric, unit, value).kind = Kind::Exact;
}

/// Uses the metric names of the JSON form, so that a history can switch between the two forms.
std::vector<Result> resultsOfCsv(const ResultFile &file)
{
    static constexpr std::array<std::pair<const char *, const char *>, 12> metricOfColumn = {
        {{"dispatches", metrics::dispatches},
         {"constants", "constant_count"},
         {"constantsize", "constant_size"},
         {"variables", "variable_count"},
         {"variablesize", "variable_size"},
         {"awaits", "await_count"},
         {"submissions", "submission_count"},
         {"transientsize", "transient_memory_size"},
         {"fills", "fill_count"},
         {"copies", "copy_count"},
         {"asynccalls", "call_count"},
         {"executables", "executable_count"}}};
    const IreeStatistics statistics = readIreeStatistics(file);
    ResultList results;
    for (const auto &[column, metric] : metricOfColumn) {
        if (const auto total = statistics.totals.find(column); total != statistics.totals.end())
            add(results, metric, total->second);
    }
    return results.take();
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
    if (isIreeStatistics(file))
        return {{.results = resultsOfCsv(file)}};
    const Json aggregate = file.requireJson().at("stream-aggregate");
    ResultList results;
    results.add("", metrics::dispatches, {units::count},
                aggregate.at("execution").at("dispatch-count").number());
    for (const Json group : aggregate.members()) {
        for (const Json statistic : group.members()) {
            if (statistic.key() == "dispatch-count")
                continue;
            std::string metric(statistic.key());
            std::ranges::replace(metric, '-', '_');
            add(results, metric, statistic.number());
        }
    }
    return {{.results = results.take()}};
}

} // namespace

extern const Format ireeCompileStatisticsFormat = {"iree-compile-statistics", recognises, read};

} // namespace benchtrail
