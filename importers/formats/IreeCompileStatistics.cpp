// What iree-compile writes with --iree-scheduling-dump-statistics-format=json. It names no model.

#include "importers/Format.h"
#include "importers/ResultList.h"

#include <algorithm>

namespace benchtrail {
namespace {

bool recognises(const ResultFile &file)
{
    return file.json() && file.json()->has("stream-aggregate", JsonType::Object);
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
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
            const Unit unit{metric.ends_with("_size") ? units::bytes : units::count};
            results.add("", metric, unit, statistic.number()).kind = Kind::Exact;
        }
    }
    return {{.results = results.take()}};
}

} // namespace

extern const Format ireeCompileStatisticsFormat = {"iree-compile-statistics", recognises, read};

} // namespace benchtrail
