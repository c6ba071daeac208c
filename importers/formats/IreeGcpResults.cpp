// The results that IREE's benchmark suite wrote until 2024.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "importers/formats/MachineRuns.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace benchtrail {
namespace {

/// Splits a name of the form "Model(source) [target][tags] driver(loader)[tags] with input @
/// device".
std::pair<std::string, std::string> benchmarkAndMachine(const Json &info)
{
    const std::string name(info.at("name").text());
    if (const std::size_t at = name.rfind(" @ "); at != std::string::npos)
        return {name.substr(0, at), name.substr(at + 3)};
    const std::optional<Json> device = info.find("device_info");
    return {name, device ? device->textOf("model") : ""};
}

void addMetrics(ResultList &results, const std::string &benchmark, const Json &measured)
{
    const auto add = [&](const Json &group, const char *statistic,
                         const std::string &metric) -> Result & {
        return results.add(benchmark, metric, parseUnit(group.at("unit").text()),
                           group.at(statistic).number());
    };
    // IREE's suite compared means, so the mean is what is stored.
    add(measured.at("real_time"), "mean", metrics::latency).tags["statistic"] = "mean";
    if (const std::optional<Json> cpuTime = measured.find("cpu_time"))
        add(*cpuTime, "mean", "cpu_time").better = Better::None;
    for (const char *memory : {"host_memory", "device_memory"}) {
        if (const std::optional<Json> group = measured.find(memory))
            add(*group, "peak", fmt::format("peak_{}", memory));
    }
}

/// Before April 2023 an entry held Google Benchmark's rows.
void addRows(ResultList &results, const std::string &benchmark, const Json &rows)
{
    const std::vector<Json> all = rows.toVector();
    const auto isRepetition = [](const Json &row) { return row.textOf("run_type") != "aggregate"; };
    const bool hasRepetitions = std::ranges::any_of(all, isRepetition);
    for (const Json &row : all) {
        if (hasRepetitions ? isRepetition(row) : row.textOf("aggregate_name") == "mean")
            results.add(benchmark, metrics::latency, parseUnit(row.at("time_unit").text()),
                        row.at("real_time").number());
    }
}

bool recognises(const ResultFile &file)
{
    const std::optional<Json> root = file.json();
    const std::optional<Json> first =
        root && root->find("commit") && root->has("benchmarks", JsonType::Array)
            ? root->at("benchmarks").first()
            : std::nullopt;
    return first
           && (first->has("info", JsonType::Object)
               || first->has("benchmark_info", JsonType::Object));
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
    const Json root = file.requireJson();
    MachineRuns runs;
    for (const Json entry : root.at("benchmarks").items()) {
        const bool isOld = entry.find("benchmark_info").has_value();
        const auto [benchmark, machine] =
            benchmarkAndMachine(entry.at(isOld ? "benchmark_info" : "info"));
        if (isOld)
            addRows(runs.on(machine), benchmark, entry.at("results"));
        else
            addMetrics(runs.on(machine), benchmark, entry.at("metrics"));
    }
    const std::string commit = root.textOf("commit");
    return runs.take({.commit = {.name = commit == "<unknown>" ? "" : commit}});
}

} // namespace

extern const Format ireeGcpResultsFormat = {"iree-gcp-results", recognises, read};

} // namespace benchtrail
