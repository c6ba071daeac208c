// Bencher Metric Format: benchmarks, their measures, and a value for each. It has no units, so only
// those of the built-in measures are known.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "model/base/Text.h"

#include <algorithm>
#include <optional>

namespace benchtrail {
namespace {

std::pair<std::string, Unit> metricAndUnit(std::string_view measure)
{
    std::string slug = lowerCase(trimmed(measure));
    std::ranges::replace(slug, ' ', '-');
    if (slug == "latency")
        return {metrics::latency, parseUnit("ns")};
    if (slug == "throughput")
        return {metrics::throughput, {units::perSecond}};
    if (slug == "file-size")
        return {metrics::size, {units::bytes}};
    if (slug == "build-time")
        return {"build_time", {units::seconds}};
    return {std::string(measure), {}};
}

bool isMeasure(const Json &json)
{
    if (!json.find("value") || !parseNumber(json.at("value").spelling()))
        return false;
    for (const Json member : json.members()) {
        if (!member.key().ends_with("value"))
            return false;
    }
    return true;
}

bool recognises(const ResultFile &file)
{
    const std::optional<Json> benchmark =
        file.json() && file.json()->is(JsonType::Object) ? file.json()->first() : std::nullopt;
    return benchmark && benchmark->is(JsonType::Object) && benchmark->first()
           && isMeasure(*benchmark->first());
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
    ResultList results;
    for (const Json benchmark : file.requireJson().members()) {
        for (const Json measure : benchmark.members()) {
            const auto [metric, unit] = metricAndUnit(measure.key());
            results.add(benchmark.key(), metric, unit, measure.at("value").number());
        }
    }
    return runOf(results);
}

} // namespace

extern const Format bencherFormat = {"bencher", recognises, read};

} // namespace benchtrail
